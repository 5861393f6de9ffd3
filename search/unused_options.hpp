#pragma once

#include <vector>

#include "ludolab/search/search.hpp"

namespace ludolab {

// For the built-in searches' `SearchInfo::unused_options`.
std::vector<UnusedOption> unused_minimax_options(const Options& options, const AnyGame& game);
std::vector<UnusedOption> unused_mcts_options(const Options& options, const AnyGame& game);

}  // namespace ludolab
