#pragma once

#include <array>
#include <cstdint>

#include "ludolab/search/mcts/mcts_node.hpp"

namespace ludolab {

/// Writes one thread's visits and results to the tree, with virtual loss: a visit is counted on the
/// way down, and its result only after the playout.
///
/// In a shared tree, threads that wrote to the nodes near the root in every simulation would mostly
/// wait for each other's cache lines. So a thread reserves several visits to such a node at once,
/// selects it again until they are spent, and then adds their results in one write. Until then, all
/// but one of them count with the node's mean, and not as losses.
class VisitCounter {
 public:
  /// Begins a search as one of `threads`.
  void reset(int thread, int threads);

  /// Counts a visit to a node that no seat selected: the root, an information set or a chance
  /// outcome. Returns the visits before it.
  std::uint32_t visit(MctsNode& node) {
    return is_shared() ? visit_shared(kSlots + slot_of(node), node, node) : visit_alone(node);
  }

  /// Adds a move from `parent` to the path, and counts the visit. Returns the visits before it.
  std::uint32_t visit_move(const MctsNode& parent, MctsNode& child, Seat mover, MctsPath& path) {
    const std::uint32_t slot = slot_of(parent);
    path.push_back({&child, mover, slot});
    return is_shared() && mover != kChance ? visit_shared(slot, parent, child) : visit(child);
  }

  /// The child to which this thread has reserved visits, or null.
  [[nodiscard]] MctsNode* reserved_child(const MctsNode& parent) const {
    if (!is_shared()) {
      return nullptr;
    }
    const Reservation& reservation = reservations_[slot_of(parent)];
    return reservation.key == &parent && !reservation.node->proven() ? reservation.node : nullptr;
  }

  /// Backpropagation: adds each mover's result to its move. Returns the decisions on the path.
  int backpropagate(const MctsPath& path, const SeatValues& results) {
    int decisions = 0;
    for (const auto [child, mover, slot] : path) {
      if (mover == kChance) {
        continue;
      }
      ++decisions;
      if (!is_shared()) {
        child->total.store(child->total.load() + results[mover]);
      } else if (reservations_[slot].node == child) {
        reservations_[slot].total += results[mover];
      } else {
        add_to_total(*child, results[mover]);
      }
    }
    return decisions;
  }

  /// Writes the results that were held back, and cancels the visits that were not spent.
  void flush();

 private:
  static constexpr std::uint32_t kSlotBits = 10;
  static constexpr std::uint32_t kSlots = 1U << kSlotBits;

  struct Reservation {
    const MctsNode* key = nullptr;  ///< the parent, or the node itself if no seat selected it
    MctsNode* node = nullptr;
    double total = 0;          ///< the results so far, less what was added in advance
    std::uint32_t visits = 0;  ///< the node's, without those that are left
    std::uint32_t left = 0;
  };

  [[nodiscard]] bool is_shared() const { return threads_ > 1; }

  /// Fibonacci hashing.
  static std::uint32_t slot_of(const MctsNode& key) {
    return reinterpret_cast<std::uintptr_t>(&key) * 0x9e3779b97f4a7c15U >> (64 - kSlotBits);
  }

  static void add_to_total(MctsNode& node, double amount) {
    if (amount != 0) {
      node.total.atomic().fetch_add(amount, std::memory_order_relaxed);
    }
  }

  static std::uint32_t visit_alone(MctsNode& node) {
    const std::uint32_t visits = node.visits.load();
    node.visits.store(visits + 1);
    if (visits == 0) {
      node.total.store(0);
    }
    return visits;
  }

  std::uint32_t visit_shared(std::uint32_t slot, const MctsNode& key, MctsNode& node) {
    Reservation& reservation = reservations_[slot];
    if (reservation.node != &node) {
      return reserve(reservation, key, node);
    }
    const std::uint32_t visits = reservation.visits++;
    if (--reservation.left == 0) {
      release(reservation);
    }
    return visits;
  }

  std::uint32_t reserve(Reservation& reservation, const MctsNode& key, MctsNode& node) const;
  static void release(Reservation& reservation);

  int threads_ = 1;
  std::uint8_t thread_ = 0;
  /// Two direct-mapped caches: of selected children by their parents, and of the other nodes.
  std::array<Reservation, 2 * kSlots> reservations_{};
};

}  // namespace ludolab
