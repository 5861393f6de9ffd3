#include "ludolab/search/mcts/mcts_solver.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace ludolab {
namespace {

/// Whether the node has a child for each of its moves, and all of them pass `test`.
template <class Test>
bool holds_for_every_move(MctsTree& tree, const MctsNode& node, Test test) {
  for (MctsNode* child = tree.first_child(node); child != nullptr && test(*child);
       child = tree.next_sibling(*child)) {
    if (child->next_block.load() == MctsNode::kNoMoreMoves) {
      return true;
    }
  }
  return false;
}

/// Proves `node` if its children do, and returns whether they did.
///
/// One proven win proves a node. Otherwise all its children must be proven, and the mover takes the
/// best. If equally good moves or chance outcomes lead to different winners, nothing is proven.
bool try_to_prove(MctsTree& tree, MctsNode& node, Seat mover, int seats) {
  const auto preference = [&](Proof proof) {
    return mover == kChance ? std::pair<double, int>(0, proof.plies)
                            : proof_preference(proof, mover, seats);
  };
  Proof best;
  for (MctsNode* child = tree.first_child(node); child != nullptr;
       child = tree.next_sibling(*child)) {
    const Proof proof = child->proof.load();
    if (proof.holds && (!best.holds || preference(proof) > preference(best))) {
      best = proof;
    }
  }
  // A child that another thread has proven since then is checked like any other.
  const auto agrees = [&](const MctsNode& child) {
    const Proof proof = child.proof.load();
    return proof.holds &&
           (proof.winners == best.winners || preference(proof).first < preference(best).first);
  };
  if (!best.holds || (preference(best).first < 1 && !holds_for_every_move(tree, node, agrees))) {
    return false;
  }
  best.plies = static_cast<std::uint16_t>(std::min(best.plies + 1, UINT16_MAX));
  node.proof.store(best);
  return true;
}

}  // namespace

std::pair<double, int> proof_preference(Proof proof, Seat seat, int seats) {
  const int plies = proof.plies;
  return {proof.outcome().share(seat, seats), proof.outcome().won_by(seat) ? -plies : plies};
}

void prove_path(MctsTree& tree, const MctsPath& path, int seats) {
  for (std::size_t step = path.size(); step-- > 0;) {
    MctsNode& parent = step == 0 ? tree.root() : *path[step - 1].child;
    if (!try_to_prove(tree, parent, path[step].mover, seats)) {
      return;
    }
  }
}

}  // namespace ludolab
