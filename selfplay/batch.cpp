#include "ludolab/selfplay/batch.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <thread>

#include <fmt/core.h>

#include "ludolab/core/error.hpp"
#include "ludolab/core/text.hpp"
#include "ludolab/search/failure.hpp"
#include "ludolab/selfplay/ordered_queue.hpp"
#include "ludolab/selfplay/referee.hpp"

namespace ludolab {
namespace {

constexpr std::chrono::milliseconds kHandOverInterval{100};
constexpr std::size_t kGamesAheadForEachThread = 512;

}  // namespace

Batch::Batch(const AnyGame& game, std::span<const Player> players, const BatchSettings& settings)
    : game_(game),
      players_(players),
      settings_(settings),
      schedule_(game.seats(), static_cast<int>(players.size()), settings),
      openings_(game, settings) {
  const auto unable = std::ranges::find(players, false, &Player::takes_positions);
  if (unable != players.end() &&
      !std::ranges::all_of(openings_.book(), &std::string::empty, &Opening::position)) {
    throw InputError(
        fmt::format("{} cannot set up a position; give it a book of moves", quote(unable->name)));
  }
}

void Batch::play(const Consumer& consume, const std::stop_token& stop, std::int64_t first) {
  Failure failure(stop);
  const std::stop_token halt = failure.halt();
  const auto threads =
      static_cast<int>(std::clamp<std::int64_t>(schedule_.games() - first, 1, settings_.threads));
  OrderedQueue<GameRecord> finished(kGamesAheadForEachThread * threads);

  std::mutex dealing;
  std::int64_t dealt = first;
  const auto deal = [&](Slot& slot, Opening& opening) {
    const std::scoped_lock lock(dealing);
    if (dealt >= schedule_.games() || halt.stop_requested()) {
      return false;
    }
    slot = schedule_.slot(dealt++);
    opening = openings_.of_round(slot.round);
    return true;
  };
  const auto play_games = [&] {
    // Each move copies the token, and copies of a shared one would have the threads fight over its
    // count.
    std::stop_source own_halt;
    const std::stop_callback forward(halt, [&] { own_halt.request_stop(); });
    Referee referee(game_, players_, settings_);
    Slot slot;
    for (Opening opening; deal(slot, opening);) {
      if (auto record = referee.play(slot, opening, own_halt.get_token())) {
        finished.put(slot.index - first, *std::move(record), halt);
      }
    }
  };
  const auto consume_games = [&] {
    while (const auto games = finished.take(kHandOverInterval)) {
      consume(*games);
    }
  };

  std::jthread consumer([&] { failure.guard(consume_games); });
#pragma omp parallel num_threads(threads)
  failure.guard(play_games);
  finished.close();
  consumer.join();
  failure.rethrow();
}

}  // namespace ludolab
