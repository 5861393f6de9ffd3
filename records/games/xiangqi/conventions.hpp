#pragma once

#include "ludolab/records/conventions.hpp"

namespace ludolab::xiangqi {

/// Xiangqi's container WXF, and its notations, tags and results in PGN.
records::Conventions record_conventions();

}  // namespace ludolab::xiangqi
