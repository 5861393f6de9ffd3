#pragma once

#include "ludolab/search/alphabeta/alphabeta.hpp"
#include "ludolab/search/alphabeta/expectimax.hpp"
#include "ludolab/search/baselines.hpp"
#include "ludolab/search/mcts/mcts.hpp"

namespace ludolab {

template <template <class, class> class... Searches>
struct SearchList {};

/// Each of these is compiled for every game.
using BuiltinSearches = SearchList<RandomSearch, GreedySearch, AlphaBeta, Expectimax, Mcts>;

}  // namespace ludolab
