#pragma once

#include <array>
#include <atomic>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "ludolab/util/random.hpp"

namespace ludolab {

/// The moves that threads are searching now. The set only affects move order, so a lost update does
/// no harm.
class BusyMoves {
 public:
  [[nodiscard]] bool has(std::uint64_t key) const {
    return slots_[key % kSlots].load(std::memory_order_relaxed) == key;
  }
  void add(std::uint64_t key) { slots_[key % kSlots].store(key, std::memory_order_relaxed); }
  void remove(std::uint64_t key) {
    if (has(key)) {
      slots_[key % kSlots].store(0, std::memory_order_relaxed);
    }
  }

 private:
  static constexpr std::size_t kSlots = 1 << 12;

  std::array<std::atomic<std::uint64_t>, kSlots> slots_{};
};

/// ABDADA (Weill, 1996): the order in which one thread searches a node's moves, when all threads
/// search the same tree over one transposition table. Every thread searches the first move. After
/// that, it defers a move that another thread is searching, whose score is then likely to be in the
/// table.
class AbdadaOrder {
 public:
  static constexpr std::size_t kDone = SIZE_MAX;

  /// If `busy_moves` is null, no move is deferred. `node` is a key that is the same on all threads.
  AbdadaOrder(BusyMoves* busy_moves, std::uint64_t node, std::size_t moves)
      : busy_moves_(busy_moves), node_(node), moves_(moves) {}
  AbdadaOrder(const AbdadaOrder&) = delete;
  AbdadaOrder& operator=(const AbdadaOrder&) = delete;
  ~AbdadaOrder() { release(); }

  /// Returns the index of the next move, or `kDone`. `code_of(index)` identifies a move across
  /// threads.
  template <class CodeOf>
  std::size_t next(CodeOf code_of) {
    if (busy_moves_ == nullptr || next_ == 0) {
      return next_ < moves_ ? next_++ : kDone;
    }
    release();
    for (; next_ < moves_; ++next_) {
      const std::uint64_t key = combine(node_, static_cast<std::uint64_t>(code_of(next_)));
      if (next_ >= deferred_.size() || !busy_moves_->has(key)) {
        busy_moves_->add(held_ = key);
        return next_++;
      }
      deferred_.set(next_);
    }
    for (std::size_t index = 0; deferred_.any(); ++index) {
      if (deferred_[index]) {
        deferred_.reset(index);
        return index;
      }
    }
    return kDone;
  }

  /// Leaves out the moves that it has not come to, but not those that it has deferred.
  void skip_the_rest() { moves_ = next_; }

 private:
  void release() {
    if (held_ != 0) {
      busy_moves_->remove(std::exchange(held_, 0));
    }
  }

  BusyMoves* busy_moves_;
  std::uint64_t node_;
  std::size_t moves_;
  std::size_t next_ = 0;
  std::uint64_t held_ = 0;
  std::bitset<256> deferred_;
};

}  // namespace ludolab
