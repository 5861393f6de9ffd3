#include "ludolab/eval/games/othello/packed_weights.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ludolab::othello {
namespace {

using ByPhase = std::array<double, Features::kPhases>;

/// Besides its entry, each of the four edges has named features that count at most 30.
constexpr int kMostTermsOfASum = Patterns::kPlaces + 4 * 30;

/// Adds a seat's named features of one edge. A corner and the cell diagonally next to it belong to
/// two edges, so half of what they count alone is taken off.
void add_edge(ByPhase& sums, std::span<const double> weights, Discs discs, Discs empty) {
  for (const auto& [cells, share] : {std::pair(kAllCells, 1.0), {kCorners | kInnerCells, -0.5}}) {
    Features::emit_edges(discs & cells, empty, [&, times = share](std::size_t row, double amount) {
      for (int phase = 0; phase < Features::kPhases; ++phase) {
        sums[phase] += times * amount * weights[row * Features::kPhases + phase];
      }
    });
  }
}

}  // namespace

PackedWeights::PackedWeights(std::span<const double> weights)
    : step_(PackedPair::step_for(weights, kMostTermsOfASum)), intervals_(Features::kPhases - 1) {
  pack_stages(weights);
  pack_tables(weights);
}

void PackedWeights::pack_stages(std::span<const double> weights) {
  const WeightLayout layout{Features::declared(), Features::tables(), Features::kPhases};
  for (int empties = 0; empties < std::ssize(stages_); ++empties) {
    const double progress = Features::progress_at(empties);
    const auto steps_of = [&](const Features::Counts& counts, bool to_move) {
      double sum = 0;
      Features::emit_counts(counts, to_move, empties, [&](std::size_t row, double amount) {
        sum += layout.weight(weights, row, progress) * amount;
      });
      return sum / step_;
    };
    Stage& stage = stages_[empties];
    stage.blend = PhaseBlend::at(progress, Features::kPhases);
    stage.by_turn = {std::llrint(steps_of({}, false)), std::llrint(steps_of({}, true))};
    for (std::size_t count = 0; count < stage.by_count.size(); ++count) {
      Features::Counts one{};
      one[count] = 1;
      stage.by_count[count] = std::llrint(steps_of(one, true) - steps_of({}, true));
    }
  }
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
      add_edge(own, weights, edge.own, ~(edge.own | edge.enemy));
      add_edge(enemy, weights, edge.enemy, ~(edge.own | edge.enemy));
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
