#pragma once

#include <functional>
#include <optional>
#include <span>
#include <stop_token>

#include "ludolab/core/game_record.hpp"
#include "ludolab/selfplay/agent.hpp"
#include "ludolab/selfplay/batch_settings.hpp"
#include "ludolab/selfplay/openings/book.hpp"
#include "ludolab/util/first_error.hpp"

namespace ludolab {

/// A game that is to be played.
struct Assignment {
  Slot slot;
  Opening opening;
};

/// Hands out games and collects their records. Any thread may call it.
struct GameQueue {
  std::function<std::optional<Assignment>()> next_game;
  std::function<void(GameRecord)> submit;
};

/// Plays games on `settings.threads` threads, until the queue returns none or `failure` requests a
/// stop.
void play_queued_games(const GameQueue& queue, const AnyGame& game, std::span<const Player> players,
                       const BatchSettings& settings, FirstError& failure);

/// Threads on other machines that play part of a batch.
struct RemoteThreads {
  int threads = 0;
  /// Feeds the remote threads from a queue that never blocks: it returns no game while they are too
  /// far ahead of the consumer. `work` must go on until `all_assigned` is true and every record is
  /// submitted, or until a stop is requested.
  std::function<void(const GameQueue&, const std::function<bool()>& all_assigned,
                     const std::stop_token&)>
      work;
};

}  // namespace ludolab
