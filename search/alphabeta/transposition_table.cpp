#include "ludolab/search/alphabeta/transposition_table.hpp"

#include <algorithm>
#include <utility>

namespace ludolab {
namespace {

/// Just under half the range of the 16-bit age, so that a game can use this many ages wherever the
/// previous game stopped.
constexpr int kMaxAgesPerGame = 32'000;

}  // namespace

TranspositionTable::TranspositionTable(std::size_t megabytes)
    : buckets_(std::max<std::size_t>((megabytes << 20) / sizeof(Bucket), 1)),
      enabled_(megabytes > 0) {}

void TranspositionTable::reserve_memory() {
  if (!std::exchange(reserved_, true)) {
    buckets_.commit();
  }
}

void TranspositionTable::clear() {
  if (age_ > kMaxAgesPerGame) {
    buckets_ = HugePages<Bucket>(buckets_.size());
    age_ = 0;
    if (reserved_) {
      buckets_.commit();
    }
  }
  oldest_live_age_ = ++age_;
}

void TranspositionTable::begin_search() {
  if (age_ - oldest_live_age_ < kMaxAgesPerGame) {
    ++age_;
  }
}

}  // namespace ludolab
