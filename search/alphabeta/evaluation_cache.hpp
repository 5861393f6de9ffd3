#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "ludolab/search/score.hpp"

namespace ludolab {

/// One thread's recent static evaluations. Move ordering, pruning and the next iteration all ask
/// for the same positions again.
class EvaluationCache {
 public:
  explicit EvaluationCache(bool enabled) : entries_(enabled ? kEntries : 0) {}

  [[nodiscard]] bool enabled() const { return !entries_.empty(); }
  void clear() { std::ranges::fill(entries_, Entry()); }

  /// Calls `evaluate` only on a miss.
  template <class Evaluate>
  Score find_or(std::uint64_t key, Evaluate evaluate) {
    Entry& entry = entries_[key % kEntries];
    if (const auto check = static_cast<std::uint32_t>(key >> 32) | 1; entry.check != check) {
      entry = {check, evaluate()};
    }
    return entry.score;
  }

 private:
  /// It fits a core's second-level cache.
  static constexpr std::size_t kEntries = 1 << 15;

  struct Entry {
    std::uint32_t check = 0;
    Score score = 0;
  };

  std::vector<Entry> entries_;
};

}  // namespace ludolab
