#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "ludolab/core/move_code.hpp"
#include "ludolab/search/pages.hpp"
#include "ludolab/search/score.hpp"

namespace ludolab {

/// Remembers what searches found, in a fixed amount of memory.
///
/// A score is only reused at the depth that it was found for. A search's value thus depends on
/// its depth alone, not on the table's size or on what was pruned, and can be tested exactly.
class TranspositionTable {
 public:
  struct Entry {
    Score score;
    AnyMove move;
    std::uint8_t depth;
    bool at_least : 1;  ///< the true score is at least this; with `at_most`, it is exact
    bool at_most : 1;
    bool complete : 1;  ///< no line met the horizon, so it holds at any greater depth too
    std::uint16_t age;  ///< set by the table, like `check`
    std::uint32_t check;
  };

  struct Probe {
    const Entry* same_depth = nullptr;
    std::optional<AnyMove> move;  ///< the best move of the deepest search
  };

  /// With 0 megabytes it remembers nothing.
  explicit TranspositionTable(std::size_t megabytes);

  /// Only the first call takes time, to get the memory: entries are aged out rather than erased.
  void forget_all();
  void begin_search();

  [[nodiscard]] Probe probe(std::uint64_t key, int depth) const {
    Probe probe;
    int deepest = -1;
    for (const Entry& entry : bucket(key).entries) {
      if (entry.check != check_of(key) || entry.age < oldest_live_age_) {
        continue;
      }
      if (entry.depth == depth || (entry.complete && entry.depth < depth)) {
        probe.same_depth = &entry;
      }
      if (entry.depth > deepest) {
        deepest = entry.depth;
        probe.move = entry.move;
      }
    }
    return probe;
  }

  void store(std::uint64_t key, Entry finding) {
    if (!enabled_) {
      return;
    }
    auto& entries = buckets_[index_of(key)].entries;
    Entry* victim = entries.data();
    for (Entry& entry : entries) {
      if (entry.check == check_of(key) && entry.depth == finding.depth && worth(entry) > 0) {
        victim = &entry;
        break;
      }
      victim = worth(entry) < worth(*victim) ? &entry : victim;
    }
    finding.age = age_;
    finding.check = check_of(key);
    *victim = finding;
  }

 private:
  struct alignas(64) Bucket {
    std::array<Entry, 4> entries;
  };
  static_assert(sizeof(Bucket) == 64, "a bucket is one cache line");

  static std::uint32_t check_of(std::uint64_t key) { return static_cast<std::uint32_t>(key); }

  [[nodiscard]] std::size_t index_of(std::uint64_t key) const {
    return ((key >> 32) * buckets_.size()) >> 32;
  }
  [[nodiscard]] const Bucket& bucket(std::uint64_t key) const { return buckets_[index_of(key)]; }

  /// Entries of this search outrank older ones, and among those the deeper do.
  [[nodiscard]] int worth(const Entry& entry) const {
    return entry.age < oldest_live_age_ ? 0 : entry.depth + (entry.age == age_ ? 256 : 1);
  }

  Pages<Bucket> buckets_;
  bool enabled_;
  std::uint16_t age_ = 1;
  std::uint16_t oldest_live_age_ = 1;
};

}  // namespace ludolab
