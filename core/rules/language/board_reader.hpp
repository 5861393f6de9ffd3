#pragma once

#include <map>
#include <vector>

#include "ludolab/core/rules/language/scope.hpp"

// The board, and what a file says in terms of its geometry.

namespace ludolab::composed {

inline constexpr int kLongestSide = 19;

/// The cells of each letter in a diagram.
using DiagramLetters = std::map<char, std::vector<Point>>;

struct LetteredBoard {
  Board board;
  DiagramLetters letters;
};

LetteredBoard read_lettered_board(const TomlSection& section, Scope& scope);

/// Reads the `diagram` of a graph.
LetteredBoard read_graph(const TomlSection& section);

std::vector<Point> read_headings(const TomlSection& file, const Scope& scope);

Track read_track(const TomlSection& tracks, const std::string& name, const Scope& scope);

}  // namespace ludolab::composed
