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

/// Gives out games, and takes their records. Any thread may call it.
struct GameQueue {
  std::function<std::optional<Assignment>()> deal;
  std::function<void(GameRecord)> take;
};

/// Plays on `settings.threads` threads, until the queue deals nothing or `failure` halts.
void play_from(const GameQueue& queue, const AnyGame& game, std::span<const Player> players,
               const BatchSettings& settings, FirstError& failure);

/// Threads on other machines, which share in a batch.
struct RemoteThreads {
  int threads = 0;
  /// Their queue never waits: it deals nothing while they are too far ahead. So they go on until
  /// `all_are_dealt` and they have brought theirs back, or until the stop.
  std::function<void(const GameQueue&, const std::function<bool()>& all_are_dealt,
                     const std::stop_token&)>
      work;
};

}  // namespace ludolab
