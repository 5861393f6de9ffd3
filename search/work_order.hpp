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
class Claims {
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
class WorkOrder {
 public:
  static constexpr std::size_t kDone = SIZE_MAX;

  /// Without `claims`, the moves come in their own order. `node` is the same for all threads.
  WorkOrder(Claims* claims, std::uint64_t node, std::size_t moves)
      : claims_(claims), node_(node), moves_(moves) {}
  WorkOrder(const WorkOrder&) = delete;
  WorkOrder& operator=(const WorkOrder&) = delete;
  ~WorkOrder() { release(); }

  /// The index of the next move. `code_of(index)` names a move to the other threads.
  template <class CodeOf>
  std::size_t next(CodeOf code_of) {
    if (claims_ == nullptr || next_ == 0) {
      return next_ < moves_ ? next_++ : kDone;
    }
    release();
    for (; next_ < moves_; ++next_) {
      const std::uint64_t key = combine(node_, static_cast<std::uint64_t>(code_of(next_)));
      if (next_ >= put_off_.size() || !claims_->has(key)) {
        claims_->add(held_ = key);
        return next_++;
      }
      put_off_.set(next_);
    }
    for (std::size_t index = 0; put_off_.any(); ++index) {
      if (put_off_[index]) {
        put_off_.reset(index);
        return index;
      }
    }
    return kDone;
  }

 private:
  void release() {
    if (held_ != 0) {
      claims_->remove(std::exchange(held_, 0));
    }
  }

  Claims* claims_;
  std::uint64_t node_;
  std::size_t moves_;
  std::size_t next_ = 0;
  std::uint64_t held_ = 0;
  std::bitset<256> put_off_;
};

}  // namespace ludolab
