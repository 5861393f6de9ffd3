#pragma once

#include "ludolab/records/conventions.hpp"

namespace ludolab::othello {

/// These also accept GGF's properties, since real files mix the two formats.
records::SgfConventions sgf_conventions();

}  // namespace ludolab::othello
