#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "ludolab/eval/games/othello/features.hpp"
#include "ludolab/eval/linear/packed_pair.hpp"
#include "ludolab/eval/linear/weight_layout.hpp"
#include "ludolab/util/huge_pages.hpp"

namespace ludolab::othello {

/// Othello's full weights in fixed point. The tables are indexed by filling, without the detour
/// through shared entries.
class PackedWeights {
 public:
  explicit PackedWeights(std::span<const double> weights);

  [[nodiscard]] SeatValues value(const Othello::State& state) const {
    const Stage& stage = stages_[Othello::moves_left(state)];
    const Interval& weights = intervals_[stage.blend.phase];
    // Two sums take turns, so that no addition waits for the last.
    std::array<PackedPair, 2> own{};
    PackedPair enemy;
    patterns_.for_each_filling(state.own, state.enemy, [&](std::size_t place, std::size_t filling) {
      own[place % 2] += weights.patterns[filling];
      if (Patterns::is_edge(place)) {
        enemy += weights.enemy_edges[filling - Patterns::kFirstEdgeFilling];
      }
    });
    own[0] += own[1];

    const Discs replies = Kernel::moves(state.enemy, state.own);
    const double mover =
        step_ * stage.sum(own[0], Features::counts_of(state.own, state.enemy, state.legal), true);
    const double other =
        step_ * stage.sum(enemy, Features::counts_of(state.enemy, state.own, replies), false);
    return {state.side == 0 ? mover : other, state.side == 0 ? other : mover};
  }

 private:
  /// The weights that depend on the number of empty cells.
  struct Stage {
    PhaseBlend blend;
    std::array<std::int64_t, 2> by_turn{};
    std::array<std::int64_t, Features::kCounts> by_count{};

    [[nodiscard]] double sum(PackedPair tables, const Features::Counts& counts,
                             bool to_move) const {
      std::int64_t named = by_turn[to_move ? 1 : 0];
      for (std::size_t count = 0; count < counts.size(); ++count) {
        named += by_count[count] * counts[count];
      }
      return static_cast<double>(named) + tables.blended(blend.late);
    }
  };

  /// The weights between two neighbouring phases. The mover's patterns include the named features
  /// of its edges, and the other seat has only those.
  struct Interval {
    std::array<PackedPair, Patterns::kFillings> patterns;
    std::array<PackedPair, Patterns::kEdgeFillings> enemy_edges;
  };

  void pack_stages(std::span<const double> weights);
  void pack_tables(std::span<const double> weights);

  const Patterns& patterns_ = Patterns::shared();
  double step_;
  std::array<Stage, 65> stages_;
  HugePages<Interval> intervals_;
};

}  // namespace ludolab::othello
