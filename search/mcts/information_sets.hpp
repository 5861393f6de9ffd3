#pragma once

#include <cstdint>
#include <unordered_map>

#include "ludolab/search/mcts/mcts_tree.hpp"

namespace ludolab {

/// The nodes of information-set MCTS (Cowling, Powley and Whitehouse, 2012). A node stands for all
/// the states that its mover cannot tell apart, so each seat acts on its own secrets alone.
class InformationSets {
 public:
  explicit InformationSets(MctsTree& tree) : tree_(tree) {}

  /// Forgets all sets but the tree's root, which gets this key.
  void reset(std::uint64_t root_key);

  /// Finds or adds the information set whose key is the hash of the mover's view. Returns null if
  /// it is new and the tree is full.
  MctsNode* find(std::uint64_t key);

 private:
  MctsTree& tree_;
  /// This map stays within the memory limit: it is smaller than the tree's spare half, which a game
  /// with secrets never touches.
  std::unordered_map<std::uint64_t, MctsNode*> nodes_;
};

}  // namespace ludolab
