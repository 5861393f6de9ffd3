#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "ludolab/search/alphabeta/minimax_tree.hpp"

#include "support/games.hpp"

namespace ludolab::test {

/// The real search rounds its scores to 1/65536 of a unit of log-odds.
inline constexpr double kRounding = 1e-5;

/// The score of one of a choice's lines, as it was before the default weights' calibration.
inline double search_value(const LoadedGame& game, const Line& line, const Choice<AnyMove>& choice,
                           std::size_t rank = 0) {
  const Variation<AnyMove>& found = choice.lines.at(rank);
  return found.proven ? found.score
                      : game.weights("default").calibration.undo(
                            found.score, {game.features->progress(line.state()), choice.depth,
                                          game.rules->seats()});
}

/// Expectiminimax from the textbook: no pruning, no table, no ordering, and real numbers.
class PlainSearch {
 public:
  PlainSearch(const LoadedGame& game, Seat seat)
      : rules_(*game.rules),
        evaluator_(game.features->evaluator(game.weights("default"))),
        seat_(seat) {}

  double value(const AnyState& state, int depth, int chance_run = 0) {
    const Seat mover = rules_.to_move(state);
    if (mover == kNobody || depth == 0 || (mover == kChance && chance_run == kMaxChanceRun)) {
      return expected_result(rules_, *evaluator_, state, seat_);
    }
    double sum = 0;
    double total_weight = 0;
    double best = mover == seat_ ? 0 : 1;
    for (const AnyMove move : rules_.legal_moves(state)) {
      const AnyState next = after(rules_, state, move);
      if (mover == kChance) {
        sum += rules_.chance_weight(state, move) * value(next, depth, chance_run + 1);
        total_weight += rules_.chance_weight(state, move);
      } else {
        const double score = value(next, depth - 1);
        best = mover == seat_ ? std::max(best, score) : std::min(best, score);
      }
    }
    return mover == kChance ? sum / total_weight : best;
  }

  double value_after(const Line& line, AnyMove move, int depth) {
    return value(after(rules_, line.state(), move), depth - 1);
  }

 private:
  const AnyGame& rules_;
  std::unique_ptr<AnyEvaluator> evaluator_;
  Seat seat_;
};

}  // namespace ludolab::test
