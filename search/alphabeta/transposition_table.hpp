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

/// Remembers what searches found, in a fixed amount of memory. Threads may probe and store at once.
///
/// Unless asked, a score is only reused at the depth that it was found for. A search's value thus
/// depends on its depth alone, not on the table's size, the threads or what was pruned, and can be
/// tested exactly.
class TranspositionTable {
 public:
  enum Flag : std::uint8_t {
    kLowerBound = 1,  ///< the true score is at least this; with `kUpperBound`, it is exact
    kUpperBound = 2,
    kComplete = 4,  ///< no line met the horizon, so it holds at any greater depth too
  };

  struct Result {
    Score score;
    AnyMove move;
  };

  struct Probe {
    Result result{};
    std::uint8_t flags = 0;  ///< none unless the result is for this depth
    bool same_depth = false;
    std::optional<AnyMove> tt_move;  ///< the best move of the deepest search
  };

  /// With 0 megabytes it remembers nothing.
  explicit TranspositionTable(std::size_t megabytes);

  /// Takes all the memory now, so that no timed search waits for it. The first call must come
  /// before any search.
  void reserve_memory();
  /// It takes no time: entries are aged out rather than erased.
  void forget_all();
  void begin_search();

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&buckets_[index_of(key)]); }

  [[nodiscard]] Probe probe(std::uint64_t key, int depth, bool or_deeper = false) const {
    Probe probe;
    int deepest = -1;
    for (const Entry& entry : buckets_[index_of(key)].entries) {
      const std::uint64_t bits = entry.result.load();
      const auto label = std::bit_cast<Label>(entry.label.load());
      if (label.check != check_of(key, bits) || label.age < oldest_live_age_) {
        continue;
      }
      const auto result = std::bit_cast<Result>(bits);
      if (label.depth < depth ? (label.flags & kComplete) != 0
                              : label.depth == depth || (or_deeper && label.depth > deepest)) {
        probe = {result, label.flags, true, probe.tt_move};
      }
      if (label.depth > deepest) {
        deepest = label.depth;
        probe.tt_move = result.move;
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
      const auto label = std::bit_cast<Label>(entry.label.load());
      const bool same = label.check == check_of(key, entry.result.load()) && label.depth == depth;
      const int value = same && worth(label) > 0 ? -1 : worth(label);
      victim = value < least ? &entry : victim;
      least = std::min(least, value);
    }
    const auto bits = std::bit_cast<std::uint64_t>(result);
    victim->result.store(bits);
    victim->label.store(std::bit_cast<std::uint64_t>(Label{check_of(key, bits), age_,
                                                           static_cast<std::uint8_t>(depth),
                                                           static_cast<std::uint8_t>(flags)}));
  }

 private:
  struct Label {
    std::uint32_t check;
    std::uint16_t age;
    std::uint8_t depth;
    std::uint8_t flags;
  };

  struct Entry {
    SharedWord result;
    SharedWord label;
  };

  struct alignas(64) Bucket {
    std::array<Entry, 4> entries;
  };
  static_assert(sizeof(Bucket) == 64, "a bucket is one cache line");

  /// It covers the result too, so an entry whose words are from two threads matches no key (Hyatt
  /// and Mann, 2002).
  static std::uint32_t check_of(std::uint64_t key, std::uint64_t result) {
    return static_cast<std::uint32_t>(key ^ ((result * 0x9e3779b97f4a7c15) >> 32));
  }

  [[nodiscard]] std::size_t index_of(std::uint64_t key) const {
    return ((key >> 32) * buckets_.size()) >> 32;
  }

  /// Entries of this search outrank older ones, and among those the deeper do.
  [[nodiscard]] int worth(Label label) const {
    return label.age < oldest_live_age_ ? 0 : label.depth + (label.age == age_ ? 256 : 1);
  }

  HugePages<Bucket> buckets_;
  bool enabled_;
  bool reserved_ = false;
  std::uint16_t age_ = 1;
  std::uint16_t oldest_live_age_ = 1;
};

}  // namespace ludolab
