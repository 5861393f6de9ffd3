#include "ludolab/search/alphabeta/transposition_table.hpp"

#include <algorithm>
#include <utility>

namespace ludolab {
namespace {

/// Half of the ages: a game can always use this many, wherever the last game left off.
constexpr int kAgesInAGame = 32'000;

}  // namespace

TranspositionTable::TranspositionTable(std::size_t megabytes)
    : buckets_(std::max<std::size_t>((megabytes << 20) / sizeof(Bucket), 1)),
      enabled_(megabytes > 0) {}

void TranspositionTable::reserve_memory() {
  if (!std::exchange(reserved_, true)) {
    buckets_.commit();
  }
}

void TranspositionTable::forget_all() {
  if (age_ > kAgesInAGame) {
    buckets_ = HugePages<Bucket>(buckets_.size());
    age_ = 0;
    if (reserved_) {
      buckets_.commit();
    }
  }
  oldest_live_age_ = ++age_;
}

void TranspositionTable::begin_search() {
  if (age_ - oldest_live_age_ < kAgesInAGame) {
    ++age_;
  }
}

}  // namespace ludolab
