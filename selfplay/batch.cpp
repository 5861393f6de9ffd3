#include "ludolab/selfplay/batch.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

#include <fmt/core.h>
#include <pthread.h>

#include "ludolab/selfplay/referee.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/first_error.hpp"
#include "ludolab/util/ordered_queue.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

constexpr std::chrono::milliseconds kConsumeInterval{100};
constexpr std::size_t kGamesAheadPerThread = 512;
constexpr std::size_t kMaxGamesAhead = 1 << 18;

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

void Batch::play(const Consumer& consume, const std::stop_token& stop, std::int64_t first,
                 const RemoteThreads& remote) {
  FirstError failure(stop);
  const std::stop_token halt = failure.halt();
  BatchSettings local = settings_;
  local.threads =
      static_cast<int>(std::clamp<std::int64_t>(schedule_.games() - first, 1, settings_.threads));
  OrderedQueue<GameRecord> finished(
      std::min(kGamesAheadPerThread * (local.threads + remote.threads), kMaxGamesAhead));

  std::mutex assigning;
  std::atomic<std::int64_t> assigned = first;
  const auto all_assigned = [&] { return assigned >= schedule_.games(); };
  const auto next_game = [&](bool needs_room) -> std::optional<Assignment> {
    const std::scoped_lock lock(assigning);
    if (all_assigned() || (needs_room && !finished.has_room_for(assigned - first))) {
      return std::nullopt;
    }
    const Slot slot = schedule_.slot(assigned++);
    return Assignment{slot, openings_.of_round(chance_index(game_, slot))};
  };
  const auto submit = [&](GameRecord record) {
    const std::int64_t index = record.slot.index;
    finished.put(index - first, std::move(record), halt);
  };
  const auto consume_games = [&] {
    while (const auto games = finished.take(kConsumeInterval)) {
      consume(*games);
    }
  };

  // The names show in profilers, and bench/intake.py looks for them.
  std::jthread consumer([&] {
    pthread_setname_np(pthread_self(), "consumer");
    failure.guard(consume_games);
  });
  std::jthread coordinator;
  if (remote.work) {
    coordinator = std::jthread([&] {
      pthread_setname_np(pthread_self(), "coordinator");
      failure.guard([&] {
        remote.work({std::bind_front(next_game, true), submit}, all_assigned, halt);
      });
    });
  }
  play_queued_games({std::bind_front(next_game, false), submit}, game_, players_, local, failure);
  if (coordinator.joinable()) {
    coordinator.join();
  }
  finished.close();
  consumer.join();
  failure.rethrow();
}

}  // namespace ludolab
