#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "ludolab/core/move_code.hpp"
#include "ludolab/search/score.hpp"
#include "ludolab/search/shared_word.hpp"
#include "ludolab/util/huge_pages.hpp"

namespace ludolab {

/// A transposition table of fixed size. Threads may probe and store at the same time, without
/// locks.
///
/// Unless `or_deeper` is given, a score is reused only at the depth of its search. A search's value
/// then depends on its depth alone, not on the table's size, the threads or the cutoffs, and can be
/// tested exactly.
class TranspositionTable {
 public:
  enum Flag : std::uint8_t {
    kLowerBound = 1,  ///< the true score is at least this; with `kUpperBound`, it is exact
    kUpperBound = 2,
    kComplete = 4,  ///< no line reached the horizon, so the score holds at greater depths too
    kHasMove = 8,
  };

  struct Result {
    Score score;
    AnyMove move;
  };

  struct Deepest {
    Score score = 0;
    int depth = -1;
    std::uint8_t flags = 0;
  };

  struct Probe {
    Result result{};
    std::uint8_t flags = 0;  ///< 0 unless `result` can be used at this depth
    bool same_depth = false;
    std::optional<AnyMove> tt_move;  ///< the best move of the deepest search
    Deepest deepest;                 ///< that search's result, whatever its depth
  };

  /// A table of 0 megabytes stores nothing.
  explicit TranspositionTable(std::size_t megabytes);

  /// Commits all the memory now, so that no timed search waits for page faults. The first call must
  /// come before any search.
  void reserve_memory();
  /// Invalidates all entries by advancing the age. The memory is erased only when the ages run out.
  void clear();
  void begin_search();

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&buckets_[index_of(key)]); }

  [[nodiscard]] Probe probe(std::uint64_t key, int depth, bool or_deeper = false) const {
    Probe probe;
    for (const Entry& entry : buckets_[index_of(key)].entries) {
      const std::uint64_t bits = entry.result.load();
      const auto metadata = std::bit_cast<Metadata>(entry.metadata.load());
      if (metadata.check != check_of(key, bits) || metadata.age < oldest_live_age_) {
        continue;
      }
      const auto result = std::bit_cast<Result>(bits);
      if (metadata.depth < depth
              ? (metadata.flags & kComplete) != 0
              : metadata.depth == depth || (or_deeper && metadata.depth > probe.deepest.depth)) {
        probe.result = result;
        probe.flags = metadata.flags;
        probe.same_depth = true;
      }
      const bool is_deepest = metadata.depth > probe.deepest.depth;
      if ((metadata.flags & kHasMove) != 0 && (is_deepest || !probe.tt_move)) {
        probe.tt_move = result.move;
      }
      if (is_deepest) {
        probe.deepest = {result.score, metadata.depth, metadata.flags};
      }
    }
    return probe;
  }

  void store(std::uint64_t key, int depth, Result result, int flags) {
    if (!enabled_) {
      return;
    }
    Entry* victim = nullptr;
    int least = INT32_MAX;
    for (Entry& entry : buckets_[index_of(key)].entries) {
      const auto metadata = std::bit_cast<Metadata>(entry.metadata.load());
      const bool same =
          metadata.check == check_of(key, entry.result.load()) && metadata.depth == depth;
      const int value = same && priority(metadata) > 0 ? -1 : priority(metadata);
      victim = value < least ? &entry : victim;
      least = std::min(least, value);
    }
    const auto bits = std::bit_cast<std::uint64_t>(result);
    victim->result.store(bits);
    victim->metadata.store(std::bit_cast<std::uint64_t>(
        Metadata{check_of(key, bits), age_, static_cast<std::uint8_t>(depth),
                 static_cast<std::uint8_t>(flags)}));
  }

 private:
  struct Metadata {
    std::uint32_t check;
    std::uint16_t age;
    std::uint8_t depth;
    std::uint8_t flags;
  };

  struct Entry {
    SharedWord result;
    SharedWord metadata;
  };

  struct alignas(64) Bucket {
    std::array<Entry, 4> entries;
  };
  static_assert(sizeof(Bucket) == 64, "a bucket is one cache line");

  /// Lockless hashing (Hyatt and Mann, 2002): the check includes the result, so an entry whose two
  /// words come from different threads matches no key.
  static std::uint32_t check_of(std::uint64_t key, std::uint64_t result) {
    return static_cast<std::uint32_t>(key ^ ((result * 0x9e3779b97f4a7c15) >> 32));
  }

  [[nodiscard]] std::size_t index_of(std::uint64_t key) const {
    return ((key >> 32) * buckets_.size()) >> 32;
  }

  /// The replacement policy keeps entries of the current search before older ones, and then deeper
  /// ones.
  [[nodiscard]] int priority(Metadata metadata) const {
    return metadata.age < oldest_live_age_ ? 0 : metadata.depth + (metadata.age == age_ ? 256 : 1);
  }

  HugePages<Bucket> buckets_;
  bool enabled_;
  bool reserved_ = false;
  std::uint16_t age_ = 1;
  std::uint16_t oldest_live_age_ = 1;
};

}  // namespace ludolab
