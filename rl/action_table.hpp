#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "ludolab/core/move_code.hpp"
#include "ludolab/rl/plane_writer.hpp"

namespace ludolab::rl {

/// A hash table from moves to actions, with Fibonacci hashing and linear probing.
class ActionTable {
 public:
  explicit ActionTable(std::size_t moves)
      : entries_(std::bit_ceil(std::max<std::size_t>(4 * moves, 2))),
        shift_(64 - std::countr_zero(entries_.size())) {}

  void insert(AnyMove move, int action) { entries_[place_of(move)] = {move, action}; }

  /// Returns kNone for an unknown move.
  [[nodiscard]] int find(AnyMove move) const { return entries_[place_of(move)].action; }

 private:
  struct Entry {
    AnyMove move{};
    int action = kNone;
  };

  [[nodiscard]] std::size_t place_of(AnyMove move) const {
    std::size_t place = (static_cast<std::uint64_t>(move) * 0x9e3779b97f4a7c15) >> shift_;
    while (entries_[place].move != move && entries_[place].action != kNone) {
      place = (place + 1) & (entries_.size() - 1);
    }
    return place;
  }

  std::vector<Entry> entries_;
  int shift_;
};

}  // namespace ludolab::rl
