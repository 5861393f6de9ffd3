#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "ludolab/search/search.hpp"

namespace ludolab {

template <Game G, Evaluator<G> E>
class RandomSearch {
 public:
  static SearchInfo info() {
    return {.name = "random", .summary = "any legal move, with equal odds", .evaluates = false};
  }

  RandomSearch(const G& game, E& /*evaluator*/, const Options& /*options*/) : play_(game) {}

  Choice<MoveOf<G>> choose(const Turn<G>& turn) { return {play_.draw(turn.state, turn.random)}; }

 private:
  RandomPlay<G> play_;
};

template <Game G, Evaluator<G> E>
class GreedySearch {
 public:
  static SearchInfo info() {
    return {.name = "greedy", .summary = "the move that the evaluation likes best"};
  }

  GreedySearch(const G& game, E& evaluator, const Options& /*options*/)
      : game_(game), evaluator_(evaluator), moves_(game) {}

  Choice<MoveOf<G>> choose(const Turn<G>& turn) {
    ranked_.clear();
    evaluator_.reset(turn.state);
    for (const MoveOf<G> move : moves_.legal(turn.state)) {
      ranked_.push_back({log_odds_after(turn.state, move), move});
    }
    Choice<MoveOf<G>> choice{.depth = 1, .nodes = ranked_.size()};
    const auto wanted = std::min<std::ptrdiff_t>(std::max(turn.lines, 1), std::ssize(ranked_));
    for (auto next = ranked_.begin(); next != ranked_.begin() + wanted; ++next) {
      const auto best = std::ranges::max_element(next, ranked_.end(), {}, &Ranked::log_odds);
      std::rotate(next, best, best + 1);
      if (turn.lines > 0) {
        const bool ends = std::isinf(next->log_odds);
        choice.lines.push_back(
            {logistic(next->log_odds), {next->move}, ends ? std::optional(1) : std::nullopt, ends});
      }
    }
    choice.move = ranked_.front().move;
    choice.score = logistic(ranked_.front().log_odds);
    choice.proven = std::isinf(ranked_.front().log_odds);
    return choice;
  }

 private:
  struct Ranked {
    double log_odds;
    MoveOf<G> move;
  };

  /// A win is infinite, so that no evaluation outbids it.
  double log_odds_after(const StateOf<G>& state, MoveOf<G> move) {
    const Seat seat = game_.to_move(state);
    const StateOf<G> next = after(game_, state, move);
    if (game_.to_move(next) == kNobody) {
      return logit(game_.outcome(next).share(seat, game_.seats()));
    }
    evaluator_.push(state, move, next);
    const double odds = log_odds(evaluator_.value(next), seat, game_.seats());
    evaluator_.pop();
    return odds;
  }

  const G& game_;
  E& evaluator_;
  MoveStack<G> moves_;
  std::vector<Ranked> ranked_;
};

}  // namespace ludolab
