#include "ludolab/search/mcts/information_sets.hpp"

namespace ludolab {

void InformationSets::reset(std::uint64_t root_key) {
  nodes_.clear();
  nodes_.emplace(root_key, &tree_.root());
}

MctsNode* InformationSets::find(std::uint64_t key) {
  if (const auto known = nodes_.find(key); known != nodes_.end()) {
    return known->second;
  }
  return tree_.has_room_for(1) ? nodes_[key] = &tree_.add_root() : nullptr;
}

}  // namespace ludolab
