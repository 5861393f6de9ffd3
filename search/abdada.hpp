#pragma once

#include <array>
#include <atomic>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "ludolab/util/random.hpp"

namespace ludolab {

/// The moves that some thread is searching just now. It is only advice, so races do no harm.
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

/// The order in which one thread searches a node's moves, when all threads search the same tree
/// over one table (Weill's ABDADA, 1996). All take the first move. After that, a move that another
/// thread is on waits until last, by when its score is likely in the table.
class AbdadaOrder {
 public:
  static constexpr std::size_t kDone = SIZE_MAX;

  /// Without `busy_moves`, the moves come in their own order. `node` is the same for all threads.
  AbdadaOrder(BusyMoves* busy_moves, std::uint64_t node, std::size_t moves)
      : busy_moves_(busy_moves), node_(node), moves_(moves) {}
  AbdadaOrder(const AbdadaOrder&) = delete;
  AbdadaOrder& operator=(const AbdadaOrder&) = delete;
  ~AbdadaOrder() { release(); }

  /// The index of the next move. `code_of(index)` names a move to the other threads.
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
