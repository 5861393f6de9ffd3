#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "ludolab/search/mcts/mcts_node.hpp"
#include "ludolab/util/huge_pages.hpp"

namespace ludolab {

/// The index of the nodes of information-set MCTS (Cowling, Powley and Whitehouse, 2012). A node
/// stands for all the states that its mover cannot tell apart, so each seat acts on its own secrets
/// alone. Its key is the hash of the mover's view.
///
/// This is a lock-free hash table with separate chaining. It takes less memory than its nodes do.
class InformationSets {
 public:
  explicit InformationSets(std::size_t nodes);

  /// No other thread may use the table meanwhile.
  void clear();

  /// Returns the index of the set's node.
  [[nodiscard]] std::optional<std::uint32_t> find(std::uint64_t key) const;
  /// Returns `node`, unless another thread has added the same set first. Each node may be offered
  /// once.
  std::uint32_t insert(std::uint64_t key, std::uint32_t node);

 private:
  struct Entry {
    std::uint64_t key;
    std::uint32_t node;
    std::uint32_t next;  ///< entry 0 is unused, and ends a chain
  };

  [[nodiscard]] std::atomic_ref<std::uint32_t> chain_of(std::uint64_t key) const;
  [[nodiscard]] std::optional<std::uint32_t> find_from(std::uint32_t entry,
                                                       std::uint64_t key) const;

  HugePages<NodeField<std::uint32_t>> chains_;
  HugePages<Entry> entries_;
  alignas(128) std::atomic<std::uint32_t> last_entry_ = 0;
};

}  // namespace ludolab
