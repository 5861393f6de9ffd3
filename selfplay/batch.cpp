#include "ludolab/selfplay/batch.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include <fmt/core.h>
#include <omp.h>
#include <pthread.h>

#include "ludolab/selfplay/assigner.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/first_error.hpp"
#include "ludolab/util/ordered_queue.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

constexpr std::chrono::milliseconds kConsumeInterval{100};
constexpr std::size_t kGamesAheadPerThread = 512;
/// Packed games are small, and more of them at once mean fewer commits, each of which waits for the
/// disk.
constexpr std::size_t kPackedGamesAheadPerThread = 2048;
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

void Batch::play(const Consumer<GameRecord>& consume, const std::stop_token& stop,
                 std::int64_t first, const RemoteThreads& remote) {
  play_as(consume, kGamesAheadPerThread, stop, first, remote);
}

void Batch::play_packed(const Consumer<PackedGame>& consume, const std::stop_token& stop,
                        std::int64_t first, const RemoteThreads& remote) {
  play_as(consume, kPackedGamesAheadPerThread, stop, first, remote);
}

template <class Record>
void Batch::play_as(const Consumer<Record>& consume, std::size_t games_ahead_per_thread,
                    const std::stop_token& stop, std::int64_t first, const RemoteThreads& remote) {
  FirstError failure(stop);
  const std::stop_token halt = failure.halt();
  BatchSettings local = settings_;
  local.threads =
      static_cast<int>(std::clamp<std::int64_t>(schedule_.games() - first, 1, settings_.threads));
  OrderedQueue<Record> finished(
      std::min(games_ahead_per_thread * (local.threads + remote.threads), kMaxGamesAhead));

  Assigner assigner(game_, schedule_, openings_, first, local.threads);
  const auto next_local_game = [&] { return assigner.next_for(omp_get_thread_num()); };
  const auto next_remote_game = [&] {
    return assigner.next_if(
        [&](std::int64_t index) { return finished.has_room_for(index - first); });
  };
  const auto submit = [&](GameRecord record) {
    const std::int64_t index = record.slot.index;
    finished.put(index - first, Record(std::move(record)), halt);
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
        remote.work(
            {next_remote_game, submit}, [&] { return assigner.is_done(); }, halt);
      });
    });
  }
  play_queued_games({next_local_game, submit}, game_, players_, local, failure);
  if (coordinator.joinable()) {
    coordinator.join();
  }
  finished.close();
  consumer.join();
  failure.rethrow();
}

}  // namespace ludolab
