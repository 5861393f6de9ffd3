#pragma once

#include <bitset>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "ludolab/core/rules/language/rules.hpp"

namespace ludolab::reference::language {

// A cell is an index into the grid's points, so the order of cells is a1, b1, ...

inline constexpr int kNoCell = -1;
using Cells = std::bitset<19 * 19>;

/// The set of this one cell, or the empty set for kNoCell.
Cells only(int cell);
inline bool is_in(int cell, const Cells& cells) { return cell != kNoCell && cells[cell]; }

/// For each cell, where one step leads and where it comes from.
struct Direction {
  std::vector<int> next;
  std::vector<int> previous;

  [[nodiscard]] Direction reversed() const { return {previous, next}; }
};

using Directions = std::vector<Direction>;

/// The cells that follow `start`, up to the edge, a hole or, on a loop, `start` itself.
std::vector<int> ray(int start, const std::vector<int>& next);

/// The ranks along a seat's heading.
struct Ranks {
  int count = 0;
  std::vector<int> by_cell;  ///< from 1
};

/// What the rules say about the board, whatever stands on it.
class Geometry {
 public:
  explicit Geometry(const composed::Rules& rules) : rules_(rules) {}

  [[nodiscard]] const composed::Rules& rules() const { return rules_; }
  [[nodiscard]] const Grid& grid() const { return rules_.board.grid; }
  [[nodiscard]] int size() const { return static_cast<int>(grid().points.size()); }
  [[nodiscard]] Point point(int cell) const { return grid().points[cell]; }
  [[nodiscard]] std::string name(int cell) const;

  template <class Test>
  [[nodiscard]] Cells where(Test test) const {
    Cells cells;
    for (int cell = 0; cell < size(); ++cell) {
      cells[cell] = test(cell);
    }
    return cells;
  }

  [[nodiscard]] std::vector<int> members(const Cells& cells) const;

  /// `expression` must be a part of the rules, since the result is kept by its address.
  [[nodiscard]] const Directions& directions(const composed::Expression& expression,
                                             Seat seat) const;
  [[nodiscard]] Directions phrase(const std::string& words, Seat seat) const;
  /// A track's cells in their order. A loop ends with its first cell.
  [[nodiscard]] std::vector<int> path(const composed::Expression& track, Seat seat) const;
  [[nodiscard]] const Ranks& ranks(Seat seat) const;

 private:
  [[nodiscard]] Directions work_out(const composed::Expression& expression, Seat seat) const;
  [[nodiscard]] int neighbour(int cell, Point way) const;

  const composed::Rules& rules_;
  mutable std::map<std::pair<const composed::Expression*, Seat>, Directions> directions_;
  mutable std::map<Seat, Ranks> ranks_;
};

}  // namespace ludolab::reference::language
