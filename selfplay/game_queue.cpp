#include "ludolab/selfplay/game_queue.hpp"

#include "ludolab/selfplay/referee.hpp"

namespace ludolab {

void play_queued_games(const GameQueue& queue, const AnyGame& game, std::span<const Player> players,
                       const BatchSettings& settings, FirstError& failure) {
  const auto play_games = [&] {
    // Each search copies the stop token. With one shared token, the threads would contend for its
    // reference count.
    std::stop_source own_stop;
    const std::stop_callback forward(failure.halt(), [&] { own_stop.request_stop(); });
    Referee referee(game, players, settings);
    while (const auto next = own_stop.stop_requested() ? std::nullopt : queue.next_game()) {
      if (auto record = referee.play(next->slot, next->opening, own_stop.get_token())) {
        queue.submit(*std::move(record));
      }
    }
  };
#pragma omp parallel num_threads(settings.threads)
  failure.guard(play_games);
}

}  // namespace ludolab
