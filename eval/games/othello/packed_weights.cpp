#include "ludolab/eval/games/othello/packed_weights.hpp"

#include <algorithm>

#include "ludolab/eval/games/othello/features.hpp"

namespace ludolab::othello {
namespace {

using ByPhase = std::array<double, Features::kPhases>;

/// Besides its entry, each of the four edges has named features that count at most 30.
constexpr int kMostTermsOfASum = Patterns::kPlaces + 4 * 30;

/// Adds a seat's named features of one edge. A corner and the cell diagonally next to it belong to
/// two edges, so half of what they count alone is taken off.
void add_edge(ByPhase& sums, std::span<const double> weights, Board edge, Seat seat) {
  const auto add_up = [&](Discs cells, double share) {
    const Othello::State state{{edge.own & cells, edge.enemy & cells}};
    Features::emit(state, seat, [&](std::size_t row, double amount) {
      for (int phase = 0; phase < Features::kPhases && Features::is_of_the_edges(row); ++phase) {
        sums[phase] += share * amount * weights[row * Features::kPhases + phase];
      }
    });
  };
  add_up(kAllCells, 1);
  add_up(kCorners | kInnerCells, -0.5);
}

}  // namespace

PackedWeights::PackedWeights(std::span<const double> weights)
    : step_(PackedPair::step_for(weights, kMostTermsOfASum)), intervals_(Features::kPhases - 1) {
  const WeightLayout layout{Features::declared(), Features::tables(), Features::kPhases};
  for (int empties = 0; Stage & stage : stages_) {
    const double progress = Features::progress_at(empties++);
    stage.blend = PhaseBlend::at(progress, Features::kPhases);
    for (std::size_t row = 0; row < layout.named.size(); ++row) {
      stage.named.push_back(layout.weight(weights, row, progress));
    }
  }
  pack_tables(weights);
}

[[gnu::flatten]] SeatValues PackedWeights::value(const Othello::State& state) const {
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

  // With seat 0 as the mover, the compiler knows whose discs are whose.
  const Othello::State as_first{{state.own, state.enemy, state.legal}};
  const auto strength = [&](Seat seat, PackedPair tables) {
    double sum = 0;
    Features::emit(as_first, seat, [&](std::size_t row, double amount) {
      if (!Features::is_of_the_edges(row)) {
        sum += stage.named[row] * amount;
      }
    });
    return sum + step_ * tables.blended(stage.blend.late);
  };
  const double mover = strength(0, own[0]);
  const double other = strength(1, enemy);
  return {state.side == 0 ? mover : other, state.side == 0 ? other : mover};
}

void PackedWeights::pack_tables(std::span<const double> weights) {
  const auto entries = weights.subspan(Features::declared().size() * Features::kPhases);
  for (std::size_t filling = 0; filling < Patterns::kFillings; ++filling) {
    ByPhase own{};
    ByPhase enemy{};
    std::ranges::copy(entries.subspan(patterns_.entry_of(filling) * own.size(), own.size()),
                      own.begin());
    const std::size_t code = filling - Patterns::kFirstEdgeFilling;
    if (code < Patterns::kEdgeFillings) {
      const Board edge = Patterns::discs_on_edge(code);
      add_edge(own, weights, edge, 0);
      add_edge(enemy, weights, edge, 1);
    }
    for (std::size_t phase = 0; phase < intervals_.size(); ++phase) {
      intervals_[phase].patterns[filling] = {own[phase], own[phase + 1], step_};
      if (code < Patterns::kEdgeFillings) {
        intervals_[phase].enemy_edges[code] = {enemy[phase], enemy[phase + 1], step_};
      }
    }
  }
}

}  // namespace ludolab::othello
