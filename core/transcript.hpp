#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/line.hpp"

namespace ludolab {

// Reads moves as people and other programs write them. A pass is also `PA`, `PS` or `--`, and a
// forced pass may be left out. The functions that play moves throw an InputError that names a wrong
// one.

void play_written_move(Line& line, std::string_view move);

/// Plays moves that are separated by spaces, commas or nothing, as in "f5d6c3", with or without
/// move numbers. A word without digits begins the line's name, unless it is a move or a later word
/// names a cell.
void play_transcript(Line& line, std::string_view text);

// The two steps of `play_transcript`: splitting the text into words, and playing each word.
struct Transcript {
  std::vector<std::string> words;
  std::size_t name_from = SIZE_MAX;  ///< from here on, a word that is no move begins the name
};
Transcript split_transcript(std::string_view text);
void play_joined_moves(Line& line, std::string_view word);

std::string_view without_move_number(std::string_view word);
bool names_a_cell(std::string_view word);
bool is_a_pass(std::string_view move);

/// Whether a pass is the only move.
bool must_pass(const Line& line);

}  // namespace ludolab
