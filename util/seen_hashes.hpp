#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "ludolab/util/random.hpp"

namespace ludolab {

/// A hash set that finds duplicates in bounded memory. It keeps the first `capacity` different
/// hashes.
class SeenHashes {
 public:
  explicit SeenHashes(std::size_t capacity) : capacity_(capacity), slots_(kFirstSlots) {}

  /// Returns whether the hash is new. A full set stores no more.
  bool insert(std::uint64_t hash) {
    const std::uint64_t key = mix(hash) | 1U;
    std::uint64_t& slot = slot_of(key);
    if (slot == key) {
      return false;
    }
    if (!is_full()) {
      slot = key;
      if (2 * ++size_ > slots_.size()) {
        grow();
      }
    }
    return true;
  }

  [[nodiscard]] bool is_full() const { return size_ == capacity_; }

  void clear() {
    std::ranges::fill(slots_, 0);
    size_ = 0;
  }

 private:
  static constexpr std::size_t kFirstSlots = 64;

  /// Finds the key's slot by linear probing, or else the empty slot where it belongs.
  std::uint64_t& slot_of(std::uint64_t key) {
    std::size_t slot = key >> 1U;
    while (slots_[slot &= slots_.size() - 1] != 0 && slots_[slot] != key) {
      ++slot;
    }
    return slots_[slot];
  }

  void grow() {
    for (const std::uint64_t key :
         std::exchange(slots_, std::vector<std::uint64_t>(2 * slots_.size()))) {
      if (key != 0) {
        slot_of(key) = key;
      }
    }
  }

  std::size_t capacity_;
  std::size_t size_ = 0;
  std::vector<std::uint64_t> slots_;
};

}  // namespace ludolab
