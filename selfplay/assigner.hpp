#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "ludolab/selfplay/game_queue.hpp"
#include "ludolab/selfplay/openings/openings.hpp"
#include "ludolab/selfplay/schedule.hpp"
#include "ludolab/util/stopwatch.hpp"

namespace ludolab {

/// Hands out a schedule's games in order, each with its opening, to threads that call it at once.
class Assigner {
 public:
  /// Begins with the game of index `first`. `threads` is the number of local ones.
  Assigner(const AnyGame& game, const Schedule& schedule, Openings& openings, std::int64_t first,
           int threads);

  [[nodiscard]] bool is_done() const { return next_ >= schedule_.games(); }

  /// Returns the next game, unless `accepts` refuses its index.
  std::optional<Assignment> next_if(const std::function<bool(std::int64_t)>& accepts);

  /// Returns a local thread's next game. While its games last only microseconds, a thread takes
  /// them in chunks, since it would otherwise often wait for the lock.
  std::optional<Assignment> next_for(int thread);

 private:
  struct alignas(128) Chunk {
    std::deque<Assignment> games;
    int size = 0;
    Stopwatch age;
  };

  Assignment assign();

  const AnyGame& game_;
  const Schedule& schedule_;
  Openings& openings_;
  std::vector<Chunk> chunks_;
  std::mutex mutex_;
  std::atomic<std::int64_t> next_;
};

}  // namespace ludolab
