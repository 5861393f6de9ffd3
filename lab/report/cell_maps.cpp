#include "ludolab/lab/report/cell_maps.hpp"

#include <algorithm>

#include "ludolab/core/replay.hpp"
#include "ludolab/util/eigen.hpp"

namespace ludolab::lab {

CellMaps::CellMaps(const Digest& digest)
    : game_(digest.game), cells_(static_cast<int>(game_.rules->scenery().cells.size())) {
  constexpr std::uint64_t kMostPositions = 20'000;
  const AnyGame& rules = *game_.rules;
  std::uint64_t plies = 0;
  for (const GameRecord& record : digest.sample) {
    plies += record.plies.size();
  }
  Random random(0);
  for (const GameRecord& record : digest.sample) {
    const Replay replay(rules, record);
    for (const AnyState& state : std::span(replay.states).first(record.plies.size())) {
      if (random.below(plies) < kMostPositions) {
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
  for (const Seen& position : positions_) {
    for (const auto& [cell, seat] : position.pieces) {
      if (seat == owner) {
        shares.resize(cells_, 0.0);
        *shares[cell] += 1 / static_cast<double>(positions_.size());
      }
    }
  }
  return shares;
}

CellMap CellMaps::worth(std::span<const double> weights) const {
  constexpr double kRidge = 10;
  constexpr double kFewestVisits = 5;
  // A term for each cell with seat 0's piece, one with another's, and a constant.
  const int constant = 2 * cells_;
  Eigen::MatrixXd products = Eigen::MatrixXd::Zero(constant + 1, constant + 1);
  Eigen::VectorXd sums = Eigen::VectorXd::Zero(constant + 1);
  const auto evaluator = game_.features->evaluator(weights);
  for (const Seen& position : positions_) {
    std::vector<int> terms = {constant};
    for (const auto& [cell, seat] : position.pieces) {
      terms.push_back(seat == 0 ? cell : cells_ + cell);
    }
    evaluator->reset(position.state);
    const double odds = log_odds(evaluator->value(position.state), 0, game_.rules->seats());
    for (const int column : terms) {
      sums[column] += odds;
      for (const int row : terms) {
        products(row, column) += 1;
      }
    }
  }
  const Eigen::VectorXd visits = products.diagonal();
  products.diagonal().array() += kRidge;
  const Eigen::VectorXd effects = products.ldlt().solve(sums);
  CellMap values(cells_);
  for (int cell = 0; cell < cells_; ++cell) {
    if (visits[cell] >= kFewestVisits) {
      values[cell] = effects[cell];
    }
  }
  return visits.head(cells_).maxCoeff() < kFewestVisits ? CellMap() : values;
}

}  // namespace ludolab::lab
