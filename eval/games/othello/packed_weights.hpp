#pragma once

#include <array>
#include <span>
#include <vector>

#include "ludolab/core/games/othello/othello.hpp"
#include "ludolab/eval/games/othello/patterns.hpp"
#include "ludolab/eval/linear/packed_pair.hpp"
#include "ludolab/eval/linear/weight_layout.hpp"
#include "ludolab/util/huge_pages.hpp"

namespace ludolab::othello {

/// Othello's full weights, with the tables in fixed point. They are indexed by filling, without the
/// detour through shared entries.
class PackedWeights {
 public:
  static bool suits(std::span<const double> weights) { return PackedPair::holds(weights); }

  explicit PackedWeights(std::span<const double> weights);

  [[nodiscard]] SeatValues value(const Othello::State& state) const;

 private:
  /// What depends on the number of empty cells.
  struct Stage {
    PhaseBlend blend;
    std::vector<double> named;
  };

  /// The weights between two neighbouring phases. The mover's patterns include the named features
  /// of its edges, and the other seat has only those.
  struct Interval {
    std::array<PackedPair, Patterns::kFillings> patterns;
    std::array<PackedPair, Patterns::kEdgeFillings> enemy_edges;
  };

  void pack_tables(std::span<const double> weights);

  const Patterns& patterns_ = Patterns::shared();
  double step_;
  std::array<Stage, 65> stages_;
  HugePages<Interval> intervals_;
};

}  // namespace ludolab::othello
