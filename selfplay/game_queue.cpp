#include "ludolab/selfplay/game_queue.hpp"

#include "ludolab/selfplay/referee.hpp"

namespace ludolab {

void play_from(const GameQueue& queue, const AnyGame& game, std::span<const Player> players,
               const BatchSettings& settings, FirstError& failure) {
  const auto play_games = [&] {
    // Each move copies the token, and copies of a shared one would have the threads fight over its
    // count.
    std::stop_source own_halt;
    const std::stop_callback forward(failure.halt(), [&] { own_halt.request_stop(); });
    Referee referee(game, players, settings);
    while (const auto next = own_halt.stop_requested() ? std::nullopt : queue.deal()) {
      if (auto record = referee.play(next->slot, next->opening, own_halt.get_token())) {
        queue.take(*std::move(record));
      }
    }
  };
#pragma omp parallel num_threads(settings.threads)
  failure.guard(play_games);
}

}  // namespace ludolab
