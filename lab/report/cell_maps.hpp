#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ludolab/lab/report/digest.hpp"

namespace ludolab::lab {

/// By cell. There is no value where too little was seen.
using CellMap = std::vector<std::optional<double>>;

/// What a run's sampled positions say of each cell. The game must have a picture.
class CellMaps {
 public:
  explicit CellMaps(const Digest& digest);

  /// The share of the positions with a piece of this owner on the cell; empty if it has none.
  [[nodiscard]] CellMap occupancy(Seat owner) const;

  /// What a piece of seat 0 on the cell adds to its log-odds under these weights. A ridge
  /// regression on where all the pieces stand finds it, so it works with any features.
  [[nodiscard]] CellMap worth(std::span<const double> weights) const;

 private:
  struct Seen {
    AnyState state;
    std::vector<std::pair<int, Seat>> pieces;  ///< cells and owners
  };

  const LoadedGame& game_;
  int cells_;
  std::vector<Seen> positions_;
};

}  // namespace ludolab::lab
