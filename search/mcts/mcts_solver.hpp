#pragma once

#include <utility>

#include "ludolab/search/mcts/mcts_tree.hpp"

// MCTS-Solver (Winands, Björnsson and Saito, 2008).

namespace ludolab {

/// How much a seat prefers a proven node: by its share, and then a quick win or a slow defeat.
std::pair<double, int> proof_preference(const MctsNode& node, Seat seat, int seats);

/// Passes the proof at the end of a path up towards the root, as far as it holds.
void prove_path(MctsTree& tree, const MctsPath& path, int seats);

}  // namespace ludolab
