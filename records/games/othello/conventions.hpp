#pragma once

#include "ludolab/records/conventions.hpp"

namespace ludolab::othello {

/// Othello's record formats (GGF, SGF, OBF and WTHOR), and its customs in PGN and transcripts.
records::Conventions record_conventions();

}  // namespace ludolab::othello
