#pragma once

#include <algorithm>
#include <vector>

#include "ludolab/search/search.hpp"

/// Follows each move with short random games, and plays the one that does best.
template <ludolab::Game G, ludolab::Evaluator<G> E>
class FlatMonteCarlo {
 public:
  static ludolab::SearchInfo info() {
    return {.name = "flat",
            .summary = "flat Monte Carlo",
            .options = {ludolab::nodes_option(), ludolab::time_option(),
                        ludolab::Option::integer("plies", {0, 1000}, 4, "length of a playout")}};
  }

  FlatMonteCarlo(const G& game, E& evaluator, const ludolab::Options& options)
      : game_(game),
        evaluator_(evaluator),
        moves_(game),
        play_(game),
        plies_(static_cast<int>(options.integer("plies"))) {}

  ludolab::Choice<typename G::Move> choose(const ludolab::Turn<G>& turn) {
    ludolab::Budget budget = turn.budget();
    const ludolab::Seat seat = game_.to_move(turn.state);
    const auto moves = moves_.legal(turn.state);
    std::vector<double> means(moves.size());
    for (std::size_t trial = 0; budget.visit(); ++trial) {
      const std::size_t index = trial % moves.size();
      const std::size_t samples = trial / moves.size() + 1;
      auto state = ludolab::after(game_, turn.state, moves[index]);
      budget.spend(play_.play_out(state, turn.random, plies_));
      const double result = ludolab::expected_result(game_, evaluator_, state, seat);
      means[index] += (result - means[index]) / static_cast<double>(samples);
    }
    const auto best = std::ranges::max_element(means);
    return {.move = moves[best - means.begin()], .score = *best, .nodes = budget.nodes()};
  }

 private:
  const G& game_;
  E& evaluator_;
  ludolab::MoveStack<G> moves_;
  ludolab::RandomPlay<G> play_;
  int plies_;
};
