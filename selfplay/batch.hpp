#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <stop_token>

#include "ludolab/core/any_game.hpp"
#include "ludolab/core/game_record.hpp"
#include "ludolab/selfplay/agent.hpp"
#include "ludolab/selfplay/batch_settings.hpp"
#include "ludolab/selfplay/game_queue.hpp"
#include "ludolab/selfplay/log/packed_game.hpp"
#include "ludolab/selfplay/openings/openings.hpp"
#include "ludolab/selfplay/schedule.hpp"

namespace ludolab {

/// Plays a schedule's games in parallel, and hands them over in order.
class Batch {
 public:
  /// Called on one thread, several times a second, with the games that are next in order.
  /// There may be none.
  template <class Record>
  using Consumer = std::function<void(std::span<const Record>)>;

  /// Throws an InputError if the settings can't be met. The game and players must outlive this.
  Batch(const AnyGame& game, std::span<const Player> players, const BatchSettings& settings);

  [[nodiscard]] std::span<const Player> players() const { return players_; }
  [[nodiscard]] const BatchSettings& settings() const { return settings_; }
  [[nodiscard]] const Schedule& schedule() const { return schedule_; }
  [[nodiscard]] const Openings& openings() const { return openings_; }

  /// Plays the games from index `first` on. Returns when all are consumed, or when a stop has left
  /// a gap in their order. An exception in an agent or in the consumer stops the batch, and is
  /// thrown from here.
  void play(const Consumer<GameRecord>& consume, const std::stop_token& stop = {},
            std::int64_t first = 0, const RemoteThreads& remote = {});
  /// The same, for games that are only logged and counted.
  void play_packed(const Consumer<PackedGame>& consume, const std::stop_token& stop,
                   std::int64_t first, const RemoteThreads& remote);

 private:
  template <class Record>
  void play_as(const Consumer<Record>& consume, std::size_t games_ahead_per_thread,
               const std::stop_token& stop, std::int64_t first, const RemoteThreads& remote);

  const AnyGame& game_;
  std::span<const Player> players_;
  BatchSettings settings_;
  Schedule schedule_;
  Openings openings_;
};

}  // namespace ludolab
