#pragma once

#include <functional>
#include <optional>
#include <span>
#include <stop_token>

#include "ludolab/search/failure.hpp"
#include "ludolab/selfplay/agent.hpp"
#include "ludolab/selfplay/batch_settings.hpp"
#include "ludolab/selfplay/book.hpp"
#include "ludolab/selfplay/game_record.hpp"

namespace ludolab {

/// A game that is to be played.
struct Assignment {
  Slot slot;
  Opening opening;
};

/// Gives out games, and takes their records. Any thread may call it.
struct Desk {
  std::function<std::optional<Assignment>()> deal;
  std::function<void(GameRecord)> take;
};

/// Plays on `settings.threads` threads, until the desk deals nothing or `failure` halts.
void play_from(const Desk& desk, const AnyGame& game, std::span<const Player> players,
               const BatchSettings& settings, Failure& failure);

/// Threads on other machines, which share in a batch.
struct Helpers {
  int threads = 0;
  /// Their desk never waits: it deals nothing while they are too far ahead. So they go on until
  /// `all_are_dealt` and they have brought theirs back, or until the stop.
  std::function<void(const Desk&, const std::function<bool()>& all_are_dealt,
                     const std::stop_token&)>
      work;
};

}  // namespace ludolab
