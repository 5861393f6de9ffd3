#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "ludolab/search/shared_word.hpp"
#include "ludolab/util/huge_pages.hpp"
#include "ludolab/util/random.hpp"

namespace ludolab {

struct ProofKey {
  std::uint64_t first;
  std::uint64_t second;
};

/// The solvers' lockless transposition table, of fixed size. Unlike TranspositionTable it stores
/// whole 128-bit keys. A `Value` is one word, with a member `effort` that is above 0.
template <class Value>
class ProofTable {
 public:
  explicit ProofTable(std::size_t megabytes)
      : buckets_(std::max<std::size_t>((megabytes << 20) / sizeof(Bucket), 1)) {}

  void prefetch(ProofKey key) const { __builtin_prefetch(&buckets_[index_of(key)]); }

  [[nodiscard]] std::optional<Value> find(ProofKey key) const {
    for (const Entry& entry : buckets_[index_of(key)].entries) {
      if (const std::uint64_t value = entry.value.load(); entry.matches(key, value)) {
        return std::bit_cast<Value>(value);
      }
    }
    return std::nullopt;
  }

  /// Replaces the key's entry if there is one, and otherwise the entry that took less effort.
  void store(ProofKey key, Value value) {
    auto& [one, other] = buckets_[index_of(key)].entries;
    const auto priority = [&](const Entry& entry) {
      const std::uint64_t old = entry.value.load();
      return entry.matches(key, old) ? -1 : std::bit_cast<Value>(old).effort;
    };
    Entry& entry = priority(one) <= priority(other) ? one : other;
    const auto bits = std::bit_cast<std::uint64_t>(value);
    entry.first.store(key.first ^ bits);
    entry.second.store(key.second ^ bits);
    entry.value.store(bits);
  }

 private:
  /// The key is XORed with the value, so an entry whose words come from different threads matches
  /// no key.
  struct Entry {
    SharedWord first;
    SharedWord second;
    SharedWord value;

    [[nodiscard]] bool matches(ProofKey key, std::uint64_t bits) const {
      return (first.load() ^ bits) == key.first && (second.load() ^ bits) == key.second &&
             bits != 0;
    }
  };

  struct alignas(64) Bucket {
    std::array<Entry, 2> entries;
  };

  [[nodiscard]] std::size_t index_of(ProofKey key) const {
    const std::uint64_t hash =
        mix(key.first * 0x9e3779b97f4a7c15 + std::rotl(key.second * 0xd1b54a32d192ed03, 32));
    return ((hash >> 32) * buckets_.size()) >> 32;
  }

  HugePages<Bucket> buckets_;
};

}  // namespace ludolab
