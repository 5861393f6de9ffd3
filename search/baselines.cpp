#include "ludolab/search/baselines.hpp"

#include <algorithm>
#include <cmath>

namespace ludolab {

SearchInfo RandomSearch::info() {
  return {.name = "random", .summary = "a uniformly random legal move", .evaluates = false};
}

SearchInfo GreedySearch::info() {
  return {.name = "greedy", .summary = "the move with the best evaluation, one ply ahead"};
}

GreedySearch::GreedySearch(const SearchSetup& setup, const Options& /*options*/)
    : setup_(setup), moves_(setup.game), log_odds_(setup.game.max_moves()) {}

Choice<AnyMove> GreedySearch::choose(const Turn<AnyGame>& turn) {
  const auto moves = moves_.legal(turn.state);
  const auto odds = log_odds_.take(moves.size());
  setup_.kernels.evaluate_moves(setup_.game, setup_.evaluator, turn.state, moves, odds);
  Choice<AnyMove> choice{.depth = 1, .nodes = moves.size()};
  const auto wanted = std::min<std::ptrdiff_t>(std::max(turn.lines, 1), std::ssize(moves));
  for (std::ptrdiff_t rank = 0; rank < wanted; ++rank) {
    const auto best = std::max_element(odds.begin() + rank, odds.end()) - odds.begin();
    std::rotate(odds.begin() + rank, odds.begin() + best, odds.begin() + best + 1);
    std::rotate(moves.begin() + rank, moves.begin() + best, moves.begin() + best + 1);
    if (turn.lines > 0) {
      const bool ends = std::isinf(odds[rank]);
      choice.lines.push_back(
          {logistic(odds[rank]), {moves[rank]}, ends ? std::optional(1) : std::nullopt, ends});
    }
  }
  choice.move = moves.front();
  choice.score = logistic(odds.front());
  choice.proven = std::isinf(odds.front());
  return choice;
}

}  // namespace ludolab
