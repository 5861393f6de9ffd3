#include "ludolab/search/mcts/mcts_tree.hpp"

#include <algorithm>
#include <utility>

namespace ludolab {

MctsTree::MctsTree(std::size_t bytes)
    : nodes_(bytes / sizeof(MctsNode) / 2), spare_(nodes_.size()), sets_(nodes_.size()) {
  clear();
}

void MctsTree::clear() {
  root() = {};
  used_ = 1;
  sets_.clear();
}

void MctsTree::reroot(const MctsNode& node) {
  spare_[0] = node;
  std::uint32_t used = 1;
  // A breadth-first copy, which joins each node's blocks of children into one.
  for (std::uint32_t scanned = 0; scanned < used; ++scanned) {
    MctsNode* child = first_child(spare_[scanned]);
    if (child != nullptr) {
      spare_[scanned].first_block.store(used);
    }
    while (child != nullptr) {
      MctsNode& copy = spare_[used++] = *child;
      child = next_sibling(*child);
      copy.ends_block = child == nullptr;
    }
  }
  used_ = used;
  std::swap(nodes_, spare_);
}

std::span<MctsNode> MctsTree::take_nodes(std::size_t fewest, std::size_t most) {
  std::size_t first = used_.load(std::memory_order_relaxed);
  while (first + fewest <= capacity()) {
    const std::size_t count = std::min(most, capacity() - first);
    if (used_.compare_exchange_weak(first, first + count, std::memory_order_relaxed)) {
      return {&nodes_[first], count};
    }
  }
  return {};
}

void NodeAllocator::reset(int threads) {
  constexpr std::size_t kLargestChunk = 2048;
  // The chunks that other threads hold must leave most of a small tree free.
  constexpr std::size_t kFewestChunksPerThread = 16;
  chunk_ = {};
  chunk_size_ = std::min(kLargestChunk, tree_.capacity() / kFewestChunksPerThread / threads);
}

std::span<MctsNode> NodeAllocator::allocate(std::size_t nodes) {
  if (nodes > chunk_.size()) {
    const std::span<MctsNode> more = tree_.take_nodes(nodes, std::max(nodes, chunk_size_));
    if (more.empty()) {
      return {};
    }
    const bool adjoins = more.data() == chunk_.data() + chunk_.size();
    chunk_ = adjoins ? std::span(chunk_.data(), chunk_.size() + more.size()) : more;
  }
  const std::span<MctsNode> block = chunk_.first(nodes);
  chunk_ = chunk_.subspan(nodes);
  std::ranges::fill(block, MctsNode{});
  return block;
}

}  // namespace ludolab
