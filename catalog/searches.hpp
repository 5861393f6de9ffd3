#pragma once

#include "ludolab/search/alphabeta.hpp"
#include "ludolab/search/baselines.hpp"
#include "ludolab/search/expectimax.hpp"
#include "ludolab/search/mcts.hpp"

namespace ludolab {

template <template <class, class> class... Searches>
struct SearchList {};

/// Each of these is compiled for every game.
using BuiltinSearches = SearchList<RandomSearch, GreedySearch, AlphaBeta, Expectimax, Mcts>;

}  // namespace ludolab
