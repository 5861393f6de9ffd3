#include "ludolab/search/mcts/mcts_solver.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

namespace ludolab {
namespace {

/// Proves `node` if its children do, and returns whether they did.
///
/// One proven win proves a node. Otherwise all its children must be proven, and the mover takes the
/// best. If equally good moves or chance outcomes lead to different winners, nothing is proven.
bool try_to_prove(MctsNode& node, std::span<const MctsNode> children, Seat mover, int seats) {
  const auto preference = [&](const MctsNode& child) {
    return mover == kChance ? std::pair<double, int>(0, child.proof_plies)
                            : proof_preference(child, mover, seats);
  };
  const MctsNode* best = nullptr;
  for (const MctsNode& child : children) {
    if (child.proven && (best == nullptr || preference(child) > preference(*best))) {
      best = &child;
    }
  }
  if (best == nullptr) {
    return false;
  }
  const auto agrees = [&](const MctsNode& child) {
    return child.proven &&
           (child.winners == best->winners || preference(child).first < preference(*best).first);
  };
  if (preference(*best).first < 1 &&
      !(node.has_all_children() && std::ranges::all_of(children, agrees))) {
    return false;
  }
  node.proven = true;
  node.winners = best->winners;
  node.proof_plies = static_cast<std::uint16_t>(std::min(best->proof_plies + 1, UINT16_MAX));
  return true;
}

/// Returns whether `node`, from which `steps` lead to a proven leaf, is now proven too.
bool prove_from(MctsTree& tree, MctsNode& node, std::span<const MctsStep> steps, int seats) {
  return steps.empty() ||
         (prove_from(tree, tree.children(node)[steps.front().child], steps.subspan(1), seats) &&
          try_to_prove(node, tree.children(node), steps.front().mover, seats));
}

}  // namespace

std::pair<double, int> proof_preference(const MctsNode& node, Seat seat, int seats) {
  const int plies = node.proof_plies;
  return {node.proof().share(seat, seats), node.proof().won_by(seat) ? -plies : plies};
}

void prove_path(MctsTree& tree, const MctsPath& path, int seats) {
  prove_from(tree, tree.root(), path, seats);
}

}  // namespace ludolab
