#pragma once

#include <vector>

#include "ludolab/search/kernels.hpp"
#include "ludolab/search/search.hpp"

namespace ludolab {

class RandomSearch {
 public:
  static SearchInfo info();

  RandomSearch(const SearchSetup& setup, const Options& /*options*/) : game_(setup.game) {}

  Choice<AnyMove> choose(const Turn<AnyGame>& turn) {
    return {game_.draw_move(turn.state, turn.random)};
  }

 private:
  const AnyGame& game_;
};

/// A one-ply search. It takes the first of equally good moves.
class GreedySearch {
 public:
  static SearchInfo info();

  GreedySearch(const SearchSetup& setup, const Options& options);

  Choice<AnyMove> choose(const Turn<AnyGame>& turn);

 private:
  SearchSetup setup_;
  MoveStack<AnyGame> moves_;
  Stack<double> log_odds_;
};

}  // namespace ludolab
