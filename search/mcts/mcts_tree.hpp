#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "ludolab/core/game.hpp"
#include "ludolab/core/move_code.hpp"
#include "ludolab/util/huge_pages.hpp"

namespace ludolab {

struct MctsNode {
  /// The sum of results, for the seat that chose `move`. Before any visit, PUCT keeps the move's
  /// evaluation here.
  double total = 0;
  std::uint32_t visits = 0;
  AnyMove move{};
  std::uint32_t first_child = 0;
  std::uint32_t children = 0;          ///< the number expanded so far, the most promising first
  std::uint32_t legal_moves : 24 = 0;  ///< 0 until the node has children
  std::uint32_t prior_code : 8 = 0;    ///< PUCT's prior, as `VisitTables` codes it
  std::uint16_t proof_plies = 0;       ///< to the end of the game
  std::uint8_t winners = 0;
  bool proven = false;

  [[nodiscard]] double mean() const { return visits == 0 ? 0 : total / visits; }
  [[nodiscard]] bool has_all_children() const { return children > 0 && children == legal_moves; }
  [[nodiscard]] Outcome proof() const { return {winners, {}}; }
};

/// One move of a simulation. Nodes are relocated as the tree grows, so it identifies the child by
/// its index among its siblings.
struct MctsStep {
  static constexpr std::uint32_t kPreviousChild = UINT32_MAX;

  /// The index of an information set, or `kPreviousChild` for the node that the last step led to.
  std::uint32_t parent;
  std::uint32_t child;
  Seat mover;
};
using MctsPath = std::vector<MctsStep>;

/// A search tree in a fixed amount of memory. Only `grow` and `reroot` relocate nodes.
class MctsTree {
 public:
  /// Half of the memory holds the tree; the other half is where `reroot` copies it to.
  explicit MctsTree(std::size_t bytes)
      : nodes_(bytes / sizeof(MctsNode) / 2), spare_(nodes_.size()) {
    clear();
  }

  void clear() {
    nodes_[0] = {};
    used_ = 1;
  }

  MctsNode& root() { return nodes_[0]; }

  /// Adds a node without a parent, for an information set. `grow` never relocates it.
  MctsNode& add_root() { return nodes_[used_++] = {}; }

  std::span<MctsNode> children(const MctsNode& node) {
    return {&nodes_[node.first_child], node.children};
  }

  [[nodiscard]] std::uint32_t index_of(const MctsNode& node) const {
    return static_cast<std::uint32_t>(&node - &nodes_[0]);
  }

  /// Null if the node has no such child yet.
  MctsNode* find_child(const MctsNode& node, AnyMove move) {
    for (MctsNode& child : children(node)) {
      if (child.move == move) {
        return &child;
      }
    }
    return nullptr;
  }

  /// Backpropagation: adds each mover's result to its move. Returns the decisions on the path.
  int backpropagate(const MctsPath& path, const SeatValues& results) {
    int decisions = 0;
    MctsNode* node = &root();
    for (const auto [parent, child, mover] : path) {
      node = &children(parent == MctsStep::kPreviousChild ? *node : nodes_[parent])[child];
      if (mover != kChance) {
        node->total += results[mover];
        ++decisions;
      }
    }
    return decisions;
  }

  [[nodiscard]] bool has_room_for(std::size_t nodes) const {
    return used_ + nodes <= nodes_.size();
  }

  /// Relocates a node's children to a block of `count` nodes, and returns the new nodes at its end.
  std::span<MctsNode> grow(MctsNode& node, std::uint32_t count) {
    const std::span<MctsNode> block(&nodes_[used_], count);
    const std::span<MctsNode> fresh = block.subspan(node.children);
    std::ranges::copy(children(node), block.begin());
    std::ranges::fill(fresh, MctsNode{});
    node.first_child = std::exchange(used_, used_ + count);
    node.children = count;
    return fresh;
  }

  /// Tree reuse: makes a node the root, and frees every node outside its subtree.
  void reroot(const MctsNode& node) {
    spare_[0] = node;
    used_ = 1;
    for (std::uint32_t scanned = 0; scanned < used_; ++scanned) {
      MctsNode& parent = spare_[scanned];
      if (parent.children > 0) {
        std::ranges::copy(children(parent), &spare_[used_]);
        parent.first_child = std::exchange(used_, used_ + parent.children);
      }
    }
    std::swap(nodes_, spare_);
  }

 private:
  HugePages<MctsNode> nodes_;
  HugePages<MctsNode> spare_;
  std::uint32_t used_ = 0;
};

}  // namespace ludolab
