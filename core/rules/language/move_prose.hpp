#pragma once

#include <string>

#include "ludolab/core/rules/language/rules.hpp"

namespace ludolab::composed::prose {

/// The section of a page of rules that tells what a seat does in its turn, without its heading.
std::string moves_section(const Rules& rules);

/// Whether a piece can ever be on the board. A game of seeds has a kind that it never uses.
bool has_pieces(const Rules& rules);

}  // namespace ludolab::composed::prose
