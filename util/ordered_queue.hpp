#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>
#include <vector>

namespace ludolab {

/// Takes numbered items from many threads in any order, and gives them to one thread in order.
template <class Item>
class OrderedQueue {
 public:
  /// A producer waits while its item is `capacity` or more ahead, which bounds the memory.
  explicit OrderedQueue(std::size_t capacity) : capacity_(capacity) {}

  /// The item is dropped if there is a stop while it waits.
  void put(std::size_t index, Item item, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    if (!room_.wait(lock, stop, [&] { return index - first_ < capacity_; })) {
      return;
    }
    if (index - first_ >= waiting_.size()) {
      waiting_.resize(index - first_ + 1);
    }
    waiting_[index - first_] = std::move(item);
    if (is_filling_up()) {
      ready_.notify_one();
    }
  }

  /// Whether `put` would take this item without waiting. Once true, it stays true.
  bool has_room_for(std::size_t index) {
    const std::scoped_lock lock(mutex_);
    return index - first_ < capacity_;
  }

  /// Says that nothing more will be put.
  void close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    ready_.notify_one();
  }

  /// Waits up to `timeout` and returns the next items in order, which may be none.
  /// Returns nothing once the queue is closed and the next item is missing.
  std::optional<std::vector<Item>> take(std::chrono::milliseconds timeout) {
    std::unique_lock lock(mutex_);
    ready_.wait_for(lock, timeout, [&] { return closed_ || is_filling_up(); });
    std::vector<Item> items;
    for (; !waiting_.empty() && waiting_.front(); waiting_.pop_front(), ++first_) {
      items.push_back(*std::move(waiting_.front()));
    }
    room_.notify_all();
    return closed_ && items.empty() ? std::nullopt : std::optional(std::move(items));
  }

 private:
  [[nodiscard]] bool is_filling_up() const {
    return 2 * waiting_.size() >= capacity_ && waiting_.front();
  }

  std::size_t capacity_;
  std::mutex mutex_;
  std::condition_variable_any room_;
  std::condition_variable ready_;
  std::deque<std::optional<Item>> waiting_;
  std::size_t first_ = 0;
  bool closed_ = false;
};

}  // namespace ludolab
