#pragma once

#include <utility>

#include "ludolab/search/mcts/mcts_tree.hpp"

// MCTS-Solver (Winands, Björnsson and Saito, 2008).

namespace ludolab {

/// Orders proofs for a seat: by its share of the point, and then a quicker win or a slower
/// loss first.
std::pair<double, int> proof_preference(Proof proof, Seat seat, int seats);

/// Passes the proof at the end of a path up towards the root, as far as it holds.
void prove_path(MctsTree& tree, const MctsPath& path, int seats);

}  // namespace ludolab
