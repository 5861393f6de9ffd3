#include "ludolab/lab/report/cell_maps.hpp"

#include <algorithm>

#include "ludolab/core/replay.hpp"
#include "ludolab/stats/linear_system.hpp"

namespace ludolab::lab {

CellMaps::CellMaps(const RunSummary& summary)
    : game_(summary.game), cells_(static_cast<int>(game_.rules->scenery().cells.size())) {
  constexpr std::uint64_t kMaxPositions = 20'000;
  const AnyGame& rules = *game_.rules;
  std::uint64_t plies = 0;
  for (const GameRecord& record : summary.sample) {
    plies += record.plies.size();
  }
  Random random(0);
  for (const GameRecord& record : summary.sample) {
    const Replay replay(rules, record);
    for (const AnyState& state : std::span(replay.states).first(record.plies.size())) {
      if (random.below(plies) < kMaxPositions) {
        positions_.push_back({state});
        for (const Token& token : rules.tokens(state)) {
          positions_.back().pieces.emplace_back(token.cell, token.seat);
        }
      }
    }
  }
}

CellMap CellMaps::occupancy(Seat owner) const {
  CellMap shares;
  for (const Position& position : positions_) {
    for (const auto& [cell, seat] : position.pieces) {
      if (seat == owner) {
        shares.resize(cells_, 0.0);
        *shares[cell] += 1 / static_cast<double>(positions_.size());
      }
    }
  }
  return shares;
}

CellMap CellMaps::piece_values(const Weights& weights) const {
  constexpr double kRidge = 10;
  constexpr double kMinOccurrences = 5;
  // The regressors are an indicator of seat 0's piece on each cell, one of any other piece, and a
  // constant.
  const int constant = 2 * cells_;
  SquareMatrix products(constant + 1);
  std::vector<double> effects(constant + 1);
  const auto evaluator = game_.features->evaluator(weights);
  for (const Position& position : positions_) {
    std::vector<int> terms = {constant};
    for (const auto& [cell, seat] : position.pieces) {
      terms.push_back(seat == 0 ? cell : cells_ + cell);
    }
    evaluator->reset(position.state);
    const double odds = log_odds(evaluator->value(position.state), 0, game_.rules->seats());
    for (const int column : terms) {
      effects[column] += odds;
      for (const int row : terms) {
        products(row, column) += 1;
      }
    }
  }
  std::vector<double> occurrences(products.size());
  for (std::size_t term = 0; term < products.size(); ++term) {
    occurrences[term] = products(term, term);
    products(term, term) += kRidge;
  }
  solve_symmetric(products, effects);
  CellMap values;
  for (int cell = 0; cell < cells_; ++cell) {
    if (occurrences[cell] >= kMinOccurrences) {
      values.resize(cells_);
      values[cell] = effects[cell];
    }
  }
  return values;
}

}  // namespace ludolab::lab
