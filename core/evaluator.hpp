#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>

#include "ludolab/core/game.hpp"

namespace ludolab {

/// A static evaluation function. Each thread has its own.
///
/// `value` gives each seat's strength as a logit: the expected results are their softmax. A search
/// calls `reset` at its root, and `push` and `pop` as it goes down and up, so that an evaluator can
/// update accumulators incrementally. `value` is only called for the state on top.
template <class E, class G>
concept Evaluator = Game<G> && requires(E& evaluator, const StateOf<G>& state, MoveOf<G> move) {
  evaluator.reset(state);
  evaluator.push(state, move, state);
  evaluator.pop();
  { evaluator.value(state) } -> std::same_as<SeatValues>;
};

/// A prior of at least this marks a good capture, which is ordered before the killer moves.
inline constexpr int kCapturePrior = 1 << 24;

/// Optional: a cheap score for move ordering. A higher one is tried earlier.
template <class E, class G>
concept HasPriors = requires(const E& evaluator, const StateOf<G>& state, MoveOf<G> move) {
  { evaluator.prior(state, move) } -> std::same_as<int>;
};

template <class G, class E>
int prior_of(const E& evaluator, const StateOf<G>& state, MoveOf<G> move) {
  if constexpr (HasPriors<E, G>) {
    return evaluator.prior(state, move);
  } else {
    return 0;
  }
}

inline double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }
inline double logit(double share) { return std::log(share) - std::log(1 - share); }

/// The log-odds of a seat's expected result. Unlike the result, it never saturates.
inline double log_odds(const SeatValues& strengths, Seat seat, int seats) {
  if (seats == 2) {
    return strengths[seat] - strengths[1 - seat];
  }
  double top = -HUGE_VAL;
  for (Seat rival = 0; rival < seats; ++rival) {
    top = rival == seat ? top : std::max(top, strengths[rival]);
  }
  double sum = 0;
  for (Seat rival = 0; rival < seats; ++rival) {
    sum += rival == seat ? 0 : std::exp(strengths[rival] - top);
  }
  return strengths[seat] - top - std::log(sum);
}

/// A seat's expected result from 0 to 1: the real one if the game is over, else the evaluator's.
template <Game G, Evaluator<G> E>
double expected_result(const G& game, E& evaluator, const StateOf<G>& state, Seat seat) {
  if (game.to_move(state) == kNobody) {
    return game.outcome(state).share(seat, game.seats());
  }
  evaluator.reset(state);
  return logistic(log_odds(evaluator.value(state), seat, game.seats()));
}

}  // namespace ludolab
