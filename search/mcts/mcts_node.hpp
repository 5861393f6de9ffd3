#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <vector>

#include "ludolab/core/game.hpp"
#include "ludolab/core/move_code.hpp"

namespace ludolab {

/// A field of a node that threads read and write without locks. Unlike std::atomic it is trivially
/// copyable, so a tree can be copied while no thread searches it.
template <class T>
class NodeField {
 public:
  [[nodiscard]] T load() const { return atomic().load(std::memory_order_relaxed); }
  void store(T value) { atomic().store(value, std::memory_order_relaxed); }
  [[nodiscard]] std::atomic_ref<T> atomic() const { return std::atomic_ref(value_); }

 private:
  alignas(std::atomic_ref<T>::required_alignment) mutable T value_{};
};

/// What MCTS-Solver knows about a node. It is aligned so that Clang reads it without libatomic.
struct alignas(4) Proof {
  bool holds = false;
  std::uint8_t winners = 0;
  std::uint16_t plies = 0;  ///< to the end of the game

  [[nodiscard]] Outcome outcome() const { return {winners, {}}; }
};

/// The index of a block of sibling nodes in the tree. It is set once, when the block is complete.
using BlockLink = NodeField<std::uint32_t>;

/// A node's children are a linked list of blocks, the most promising moves first. Expansion only
/// appends a block, so no node moves while threads search.
struct MctsNode {
  static constexpr std::uint32_t kUnexpanded = 0;
  static constexpr std::uint32_t kNoMoreMoves = UINT32_MAX;

  /// The sum of results, for the seat that chose `move`. Before any visit, PUCT keeps the move's
  /// evaluation here.
  NodeField<double> total;
  NodeField<std::uint32_t> visits;
  NodeField<Proof> proof;
  BlockLink first_block;  ///< of its children
  BlockLink next_block;   ///< of its siblings, if it ends a block
  AnyMove move{};
  NodeField<std::uint8_t> thread;  ///< the last that wrote to it, modulo 256
  bool ends_block = false;
  std::uint8_t prior_code = 0;  ///< PUCT's prior, as `VisitTables` codes it

  [[nodiscard]] bool proven() const { return proof.load().holds; }
  [[nodiscard]] double mean() const {
    const std::uint32_t count = visits.load();
    // Another thread may be between its writes to the two fields.
    return count == 0 ? 0 : std::clamp(total.load() / count, 0.0, 1.0);
  }
};

/// One move of a simulation.
struct MctsStep {
  MctsNode* child;
  Seat mover;
  std::uint32_t reservation;  ///< where `VisitCounter` may hold back its result
};
using MctsPath = std::vector<MctsStep>;

}  // namespace ludolab
