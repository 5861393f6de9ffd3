#pragma once

#include <string_view>

#include "ludolab/core/line.hpp"

namespace ludolab {

// Moves as people and other programs write them. A pass is also `PA`, `PS` or `--`, and one that is
// forced may be left out. Both functions throw an InputError that names a wrong move.

void play_written_move(Line& line, std::string_view move);

/// Moves between spaces, commas or nothing, as in "f5d6c3", with or without move numbers.
/// A word without digits begins the line's name, unless a cell is named after it.
void play_transcript(Line& line, std::string_view text);

/// Whether a pass is the only move.
bool must_pass(const Line& line);

}  // namespace ludolab
