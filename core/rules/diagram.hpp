#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/board/grid.hpp"
#include "ludolab/util/toml_section.hpp"

namespace ludolab {

/// The generator shifts by up to three rows at once, which must be less than a word.
inline constexpr int kWidestBoard = 20;
inline constexpr int kTallestBoard = 32;

struct DrawnBoard {
  Grid grid;
  std::map<char, std::vector<Point>> letters;  ///< the cells of each letter in a diagram
};

struct DiagramLine {
  std::string text;   ///< without trailing spaces
  std::string place;  ///< in the file, as in "line 7"
};

/// Returns the lines of `diagram` from the top, without the blank ones at either end.
std::vector<DiagramLine> diagram_lines(const TomlSection& section);

/// Reads the `diagram` of a rule file's [board].
DrawnBoard read_diagram(const TomlSection& section, bool hexagonal);

/// Refuses a board that is too wide, or that needs more than `most_bits` of a bitboard.
void check_span(const TomlSection& section, std::string_view key, const Grid& grid, int most_bits);

}  // namespace ludolab
