#include "ludolab/search/mcts/information_sets.hpp"

#include <bit>

#include "ludolab/util/random.hpp"

namespace ludolab {

// A set's moves are nodes too, so a full tree has far fewer sets than nodes.
InformationSets::InformationSets(std::size_t nodes)
    : chains_(std::bit_ceil(nodes / 8)), entries_(nodes + 1) {}

void InformationSets::clear() {
  for (std::uint32_t entry = last_entry_.exchange(0); entry > 0; --entry) {
    chain_of(entries_[entry].key).store(0, std::memory_order_relaxed);
  }
}

std::optional<std::uint32_t> InformationSets::find(std::uint64_t key) const {
  return find_from(chain_of(key).load(std::memory_order_acquire), key);
}

std::uint32_t InformationSets::insert(std::uint64_t key, std::uint32_t node) {
  const std::uint32_t index = ++last_entry_;
  const std::atomic_ref<std::uint32_t> chain = chain_of(key);
  Entry& entry = entries_[index] = {key, node, chain.load(std::memory_order_acquire)};
  do {
    if (const auto known = find_from(entry.next, key)) {
      return *known;
    }
  } while (!chain.compare_exchange_weak(entry.next, index, std::memory_order_acq_rel));
  return node;
}

std::atomic_ref<std::uint32_t> InformationSets::chain_of(std::uint64_t key) const {
  return chains_[mix(key) & (chains_.size() - 1)].atomic();
}

std::optional<std::uint32_t> InformationSets::find_from(std::uint32_t entry,
                                                        std::uint64_t key) const {
  for (; entry != 0; entry = entries_[entry].next) {
    if (entries_[entry].key == key) {
      return entries_[entry].node;
    }
  }
  return std::nullopt;
}

}  // namespace ludolab
