#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>

#include "ludolab/core/options.hpp"

namespace ludolab {

/// A stop token that is triggered by another token or by a timeout, whichever comes first.
class TimeLimit {
 public:
  TimeLimit(const std::stop_token& stop, std::optional<Seconds> time)
      : forward_(stop, [this] { source_.request_stop(); }) {
    if (time) {
      timer_ = std::jthread([this, time](const std::stop_token& cancelled) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, cancelled, *time, [] { return false; });
        source_.request_stop();
      });
    }
  }

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::stop_callback<std::function<void()>> forward_;
  std::jthread timer_;
};

}  // namespace ludolab
