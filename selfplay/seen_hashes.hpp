#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "ludolab/core/random.hpp"

namespace ludolab {

/// Finds repeats in a fixed amount of memory: it remembers the first `capacity` different hashes.
class SeenHashes {
 public:
  explicit SeenHashes(std::size_t capacity)
      : capacity_(capacity), slots_(std::bit_ceil(2 * capacity)) {}

  /// Whether the hash is none of those that it remembers.
  bool insert(std::uint64_t hash) {
    const std::uint64_t key = mix(hash) | 1U;
    std::size_t slot = key >> 1U;
    for (; slots_[slot &= slots_.size() - 1] != 0; ++slot) {
      if (slots_[slot] == key) {
        return false;
      }
    }
    if (!is_full()) {
      slots_[slot] = key;
      ++size_;
    }
    return true;
  }

  [[nodiscard]] bool is_full() const { return size_ == capacity_; }

  void clear() {
    std::ranges::fill(slots_, 0);
    size_ = 0;
  }

 private:
  std::size_t capacity_;
  std::size_t size_ = 0;
  std::vector<std::uint64_t> slots_;
};

}  // namespace ludolab
