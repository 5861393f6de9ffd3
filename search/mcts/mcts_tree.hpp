#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include "ludolab/search/mcts/information_sets.hpp"
#include "ludolab/search/mcts/mcts_node.hpp"
#include "ludolab/util/huge_pages.hpp"

namespace ludolab {

/// A search tree in a fixed amount of memory, which any number of threads may search and expand.
/// `clear` and `reroot` need it to themselves.
class MctsTree {
 public:
  /// Half of the memory holds the nodes. The other half is where `reroot` copies them to. A game
  /// with secrets reuses no tree, and touches an index of information sets of that size instead.
  explicit MctsTree(std::size_t bytes);

  void clear();
  /// Tree reuse: makes a node the root, and frees every node outside its subtree.
  void reroot(const MctsNode& node);

  MctsNode& root() { return nodes_[0]; }
  MctsNode& operator[](std::uint32_t index) { return nodes_[index]; }
  [[nodiscard]] std::uint32_t index_of(const MctsNode& node) const {
    return static_cast<std::uint32_t>(&node - &nodes_[0]);
  }
  InformationSets& information_sets() { return sets_; }

  // These return null if there is no such node yet.

  MctsNode* block_at(const BlockLink& link) {
    const std::uint32_t index = link.atomic().load(std::memory_order_acquire);
    return index == MctsNode::kUnexpanded || index == MctsNode::kNoMoreMoves ? nullptr
                                                                             : &nodes_[index];
  }
  MctsNode* first_child(const MctsNode& node) { return block_at(node.first_block); }
  MctsNode* next_sibling(MctsNode& node) {
    return node.ends_block ? block_at(node.next_block) : &node + 1;
  }
  MctsNode* find_child(const MctsNode& node, AnyMove move) {
    MctsNode* child = first_child(node);
    while (child != nullptr && child->move != move) {
      child = next_sibling(*child);
    }
    return child;
  }

  [[nodiscard]] std::size_t capacity() const { return nodes_.size(); }
  [[nodiscard]] std::size_t free_nodes() const {
    return capacity() - used_.load(std::memory_order_relaxed);
  }
  /// Takes `most` free nodes, or all that are left. Returns none if those are fewer than `fewest`.
  std::span<MctsNode> take_nodes(std::size_t fewest, std::size_t most);

 private:
  HugePages<MctsNode> nodes_;
  HugePages<MctsNode> spare_;
  InformationSets sets_;
  alignas(128) std::atomic<std::size_t> used_ = 0;
};

/// Allocates nodes for one thread. It takes them from the tree in chunks, so that threads seldom
/// contend for its counter.
class NodeAllocator {
 public:
  explicit NodeAllocator(MctsTree& tree) : tree_(tree) {}

  /// Must be called after the tree was cleared or rerooted.
  void reset(int threads);

  [[nodiscard]] bool has_room_for(std::size_t nodes) const {
    return nodes <= chunk_.size() || nodes <= tree_.free_nodes();
  }

  /// Returns consecutive new nodes, or none if the memory is full.
  std::span<MctsNode> allocate(std::size_t nodes);
  /// Frees the result of the last `allocate`, which no other thread has seen.
  void deallocate(std::span<MctsNode> nodes) {
    chunk_ = {nodes.data(), nodes.size() + chunk_.size()};
  }

 private:
  MctsTree& tree_;
  std::span<MctsNode> chunk_;
  std::size_t chunk_size_ = 0;
};

}  // namespace ludolab
