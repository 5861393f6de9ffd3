#pragma once

#include <cmath>
#include <cstdint>
#include <span>

#include "ludolab/core/evaluator.hpp"
#include "ludolab/search/mcts/mcts_tree.hpp"
#include "ludolab/search/move_picker.hpp"

namespace ludolab {

/// Converts log-odds to an expected result. Large log-odds are compressed first. Otherwise all
/// results would round to 1 for a side that is far ahead, and it would stop making progress.
inline double compressed_result(double odds) {
  constexpr double kLongOdds = 6;
  const double excess = std::abs(odds) - kLongOdds;
  return logistic(excess <= 0 ? odds : std::copysign(kLongOdds + std::log1p(excess), odds));
}

/// A node's legal moves, ranked for expansion.
struct RankedMoves {
  std::span<RankedMove> moves;
  std::uint32_t scramble;  ///< XORed into each move's code, to break ties pseudo-randomly
  /// If above 0, the ranks are evaluations, and their softmax at this temperature gives the priors.
  double temperature;
};

/// Expansion: appends a block at `link`, so that a node with `known` children has its best `wanted`
/// moves. It does nothing if the memory is full, or if another thread has appended one first.
void add_children(MctsTree& tree, NodeAllocator& allocator, BlockLink& link,
                  const RankedMoves& ranked, std::uint32_t known, std::uint32_t wanted);

/// Returns the node of an information set, or null if it is new and the memory is full.
MctsNode* find_or_add_set(MctsTree& tree, NodeAllocator& allocator, std::uint64_t key);

}  // namespace ludolab
