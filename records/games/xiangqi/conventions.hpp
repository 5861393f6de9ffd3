#pragma once

#include "ludolab/records/conventions.hpp"

namespace ludolab::xiangqi {

/// Xiangqi's record formats (WXF, XQF and DhtmlXQ), and its notations, tags and results in PGN.
records::Conventions record_conventions();

}  // namespace ludolab::xiangqi
