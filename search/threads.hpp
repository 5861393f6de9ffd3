#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <stop_token>

#include "ludolab/core/any_game.hpp"
#include "ludolab/search/search.hpp"

// Threads for one search. They are not OpenMP threads, because a parallel region nested in a
// tournament's region would silently get only one thread.

namespace ludolab {

inline Option threads_option() {
  return Option::integer("threads", {1, 1024}, 1, "threads for one search");
}

/// One deadline for threads that start at different moments.
class Countdown {
 public:
  explicit Countdown(std::optional<Seconds> time) : time_(time) {}

  [[nodiscard]] std::optional<Seconds> left() const {
    return time_ ? std::optional(*time_ - (std::chrono::steady_clock::now() - began_))
                 : std::nullopt;
  }

 private:
  std::optional<Seconds> time_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

/// Runs `work(thread, stop)` on that many threads, of which number 0 is the caller's. If one
/// returns true or throws, the others are asked to stop. The first exception is rethrown.
void run_on_threads(int threads, const std::stop_token& stop,
                    const std::function<bool(int, const std::stop_token&)>& work);

/// Splits a turn among threads as `run_on_threads` does, and calls `work(thread, threads, turn)`.
/// Each gets its own random stream and a share of the nodes and playouts. If a limit is smaller
/// than `most_threads`, fewer are started.
void split_turn(const Turn<AnyGame>& turn, int most_threads,
                const std::function<bool(int, int, const Turn<AnyGame>&)>& work);

}  // namespace ludolab
