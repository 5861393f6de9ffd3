#pragma once

#include <algorithm>
#include <cstdint>

#include "ludolab/search/search.hpp"

/// A two-ply maximin search for any game: plays the move whose worst reply evaluates best.
template <ludolab::Game G, ludolab::Evaluator<G> E>
class Cautious {
 public:
  static ludolab::SearchInfo info() {
    return {.name = "cautious", .summary = "expects the worst of the next ply"};
  }

  Cautious(const G& game, E& evaluator, const ludolab::Options& /*options*/)
      : game_(game), evaluator_(evaluator), moves_(game), replies_(game) {}

  ludolab::Choice<typename G::Move> choose(const ludolab::Turn<G>& turn) {
    const ludolab::Seat seat = game_.to_move(turn.state);
    ludolab::Choice<typename G::Move> best;
    for (const auto move : moves_.legal(turn.state)) {
      const auto state = ludolab::after(game_, turn.state, move);
      const auto replies = replies_.legal(state);
      double worst = replies.empty() ? value(state, seat) : 1;
      for (const auto reply : replies) {
        worst = std::min(worst, value(ludolab::after(game_, state, reply), seat));
      }
      best.nodes += 1 + replies.size();
      if (!best.score || worst > *best.score) {
        best.move = move;
        best.score = worst;
      }
    }
    return best;
  }

 private:
  double value(const typename G::State& state, ludolab::Seat seat) {
    return ludolab::expected_result(game_, evaluator_, state, seat);
  }

  const G& game_;
  E& evaluator_;
  ludolab::MoveStack<G> moves_;
  ludolab::MoveStack<G> replies_;
};
