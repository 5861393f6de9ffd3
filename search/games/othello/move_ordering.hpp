#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "ludolab/core/any_game.hpp"
#include "ludolab/search/games/othello/last_moves.hpp"

// Guesses at the final score of an Othello endgame. They only order the solver's moves.

namespace ludolab::othello {

/// Guesses are in sixteenths of a disc.
inline constexpr int kDisc = 16;
inline constexpr double kDiscsInALogOdd = 10;

/// A position with its mover's moves, and how the search came to it.
struct Child {
  Discs own;
  Discs enemy;
  Discs moves;
  int cell;
  int rank;  ///< the lowest is tried first
};

using ChildRoom = std::array<Child, 64>;

/// Without their moves and ranks.
inline std::span<Child> list_children(const Child& parent, ChildRoom& room) {
  std::size_t count = 0;
  for_each_bit(parent.moves, [&](int cell) {
    const Discs flipped = Kernel::flips(parent.own, parent.enemy, cell);
    room[count++] = {parent.enemy ^ flipped, parent.own | flipped | Discs{1} << cell, 0, cell, 0};
  });
  return std::span(room).first(count);
}

/// The fewer replies a move leaves, the sooner it is refuted or proven.
inline void rank_by_replies(Child& child) {
  child.moves = Kernel::moves(child.own, child.enemy);
  child.rank = 2 * kDisc * (std::popcount(child.moves) + std::popcount(child.moves & kCorners)) -
               12 * static_cast<int>((kCorners >> child.cell) & 1);
}

inline Child after_a_pass(const Child& node) {
  return {node.enemy, node.own, Kernel::moves(node.enemy, node.own), 0, 0};
}

inline int guess_score(const Child& node, AnyEvaluator& evaluator) {
  const AnyState state = AnyState::holding(Othello::State{node.own, node.enemy, node.moves});
  evaluator.reset(state);
  const double discs = kDiscsInALogOdd * log_odds(evaluator.value(state), 0, 2);
  return static_cast<int>(kDisc * std::clamp<double>(discs, -kWipeOut, kWipeOut));
}

/// Alpha-beta over those guesses.
inline int look_ahead(const Child& node, int depth, int alpha, int beta, AnyEvaluator& evaluator,
                      std::uint64_t& nodes) {
  ++nodes;
  if (node.moves == 0) {
    const Child passed = after_a_pass(node);
    return passed.moves == 0 ? kDisc * final_score(node.own, node.enemy)
                             : -look_ahead(passed, depth, -beta, -alpha, evaluator, nodes);
  }
  if (depth == 0) {
    return guess_score(node, evaluator);
  }
  ChildRoom room;
  const std::span<Child> children = list_children(node, room);
  for (Child& child : children) {
    rank_by_replies(child);
    child.rank = depth > 2 ? guess_score(child, evaluator) : child.rank;
  }
  int best = -kDisc * kWipeOut;
  for (auto next = children.begin(); next != children.end() && best < beta; ++next) {
    std::swap(*next, *std::ranges::min_element(next, children.end(), {}, &Child::rank));
    best = std::max(best,
                    -look_ahead(*next, depth - 1, -beta, -std::max(alpha, best), evaluator, nodes));
  }
  return best;
}

}  // namespace ludolab::othello
