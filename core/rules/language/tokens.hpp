#pragma once

#include <string_view>
#include <vector>

namespace ludolab::composed {

/// Splits an expression in lower case into words, numbers and signs.
std::vector<std::string_view> tokens_of(std::string_view text);

/// Whether the token begins with a letter.
bool is_word(std::string_view token);

/// Whether the word has the form of a cell, `a1`, or of a rectangle, `a1-c3`, on any board.
bool names_cells(std::string_view word);

}  // namespace ludolab::composed
