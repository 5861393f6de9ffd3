#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ludolab/lab/report/run_summary.hpp"

namespace ludolab::lab {

/// A value for each cell, or nullopt where the sample has too little data.
using CellMap = std::vector<std::optional<double>>;

/// Statistics for each cell, from a sample of a run's positions. The game must have a picture.
class CellMaps {
 public:
  explicit CellMaps(const RunSummary& summary);

  /// The share of positions with a piece of `owner` on each cell. The map is empty if the owner
  /// never has a piece.
  [[nodiscard]] CellMap occupancy(Seat owner) const;

  /// The log-odds that a piece of seat 0 adds on each cell under these weights. They come from a
  /// ridge regression of the evaluation on the pieces' cells, which works with any features.
  [[nodiscard]] CellMap piece_values(const Weights& weights) const;

 private:
  struct Position {
    AnyState state;
    std::vector<std::pair<int, Seat>> pieces;  ///< cells and owners
  };

  const LoadedGame& game_;
  int cells_;
  std::vector<Position> positions_;
};

}  // namespace ludolab::lab
