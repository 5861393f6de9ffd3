#pragma once

#include "ludolab/core/any_game.hpp"
#include "ludolab/search/mcts/mcts_tree.hpp"
#include "ludolab/search/search.hpp"

namespace ludolab {

/// Reads the best move, its variations and the visit counts from a tree whose root has a visited
/// child. Other threads may still be searching it. The depth and the nodes are left at 0.
Choice<AnyMove> choice_from(MctsTree& tree, const AnyGame& game, const Turn<AnyGame>& turn);

}  // namespace ludolab
