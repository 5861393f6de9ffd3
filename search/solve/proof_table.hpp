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

/// What a solver has proven, in a fixed amount of memory, for threads that take no locks. Unlike a
/// search's table it keeps whole keys. A `Fact` is one word, whose `effort` is above 0.
template <class Fact>
class ProofTable {
 public:
  explicit ProofTable(std::size_t megabytes)
      : buckets_(std::max<std::size_t>((megabytes << 20) / sizeof(Bucket), 1)) {}

  void prefetch(ProofKey key) const { __builtin_prefetch(&buckets_[index_of(key)]); }

  [[nodiscard]] std::optional<Fact> find(ProofKey key) const {
    for (const Entry& entry : buckets_[index_of(key)].entries) {
      if (const std::uint64_t fact = entry.fact.load(); entry.is_about(key, fact)) {
        return std::bit_cast<Fact>(fact);
      }
    }
    return std::nullopt;
  }

  /// It replaces what is known of the key, or else the fact that took less effort.
  void store(ProofKey key, Fact fact) {
    auto& [one, other] = buckets_[index_of(key)].entries;
    const auto worth = [&](const Entry& entry) {
      const std::uint64_t old = entry.fact.load();
      return entry.is_about(key, old) ? -1 : std::bit_cast<Fact>(old).effort;
    };
    Entry& entry = worth(one) <= worth(other) ? one : other;
    const auto bits = std::bit_cast<std::uint64_t>(fact);
    entry.first.store(key.first ^ bits);
    entry.second.store(key.second ^ bits);
    entry.fact.store(bits);
  }

 private:
  /// The key is stored mixed with the fact, so words from two threads match no key.
  struct Entry {
    SharedWord first;
    SharedWord second;
    SharedWord fact;

    [[nodiscard]] bool is_about(ProofKey key, std::uint64_t bits) const {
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
