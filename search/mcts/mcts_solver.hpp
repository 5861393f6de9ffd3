#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "ludolab/search/mcts/mcts_tree.hpp"

namespace ludolab {

/// How much a seat likes a proven node: by its share, then a quick win or a slow defeat.
inline std::pair<double, int> appeal_of_proof(const MctsNode& node, Seat seat, int seats) {
  const int plies = node.proof_plies;
  return {node.proof().share(seat, seats), node.proof().won_by(seat) ? -plies : plies};
}

/// Proves `node` if its children do (Winands, Björnsson and Saito, 2008), and says whether so.
///
/// A seat takes a sure win, or else the best of all its moves. Where equally good moves lead to
/// different winners, or chance does, nobody can know the result, and nothing is proven.
inline bool try_to_prove(MctsNode& node, std::span<const MctsNode> children, Seat mover,
                         int seats) {
  const auto appeal = [&](const MctsNode& child) {
    return mover == kChance ? std::pair<double, int>(0, child.proof_plies)
                            : appeal_of_proof(child, mover, seats);
  };
  const MctsNode* best = nullptr;
  for (const MctsNode& child : children) {
    if (child.proven && (best == nullptr || appeal(child) > appeal(*best))) {
      best = &child;
    }
  }
  if (best == nullptr) {
    return false;
  }
  const auto agrees = [&](const MctsNode& child) {
    return child.proven &&
           (child.winners == best->winners || appeal(child).first < appeal(*best).first);
  };
  if (appeal(*best).first < 1 &&
      !(node.has_all_children() && std::ranges::all_of(children, agrees))) {
    return false;
  }
  node.proven = true;
  node.winners = best->winners;
  node.proof_plies = static_cast<std::uint16_t>(std::min(best->proof_plies + 1, UINT16_MAX));
  return true;
}

}  // namespace ludolab
