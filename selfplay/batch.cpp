#include "ludolab/selfplay/batch.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include <fmt/core.h>

#include "ludolab/core/error.hpp"
#include "ludolab/selfplay/ordered_queue.hpp"
#include "ludolab/selfplay/referee.hpp"

namespace ludolab {
namespace {

constexpr std::chrono::milliseconds kHandOverInterval{100};
constexpr std::size_t kGamesAheadForEachThread = 512;

/// Stops every thread at the first exception, and keeps it: none may leave an OpenMP region.
class Failure {
 public:
  template <class Work>
  void guard(Work work) noexcept {
    try {
      work();
    } catch (...) {
      std::call_once(first_, [&] { error_ = std::current_exception(); });
      stop_.request_stop();
    }
  }

  std::stop_source& stop() { return stop_; }

  void rethrow() const {
    if (error_) {
      std::rethrow_exception(error_);
    }
  }

 private:
  std::once_flag first_;
  std::exception_ptr error_;
  std::stop_source stop_;
};

const BatchSettings& checked(const BatchSettings& settings) {
  if (settings.opening_plies >= settings.max_plies) {
    throw InputError(fmt::format("an opening of {} plies leaves no move before the cap of {}",
                                 settings.opening_plies, settings.max_plies));
  }
  return settings;
}

}  // namespace

Batch::Batch(const AnyGame& game, std::span<const Player> players, const BatchSettings& settings)
    : game_(game),
      players_(players),
      settings_(checked(settings)),
      schedule_(game.seats(), static_cast<int>(players.size()), settings.games, settings.seed),
      openings_(game, settings.opening_plies, settings.seed) {}

void Batch::play(const Consumer& consume, const std::stop_token& stop) {
  Failure failure;
  const std::stop_callback forward(stop, [&] { failure.stop().request_stop(); });
  const std::stop_token halt = failure.stop().get_token();
  const auto threads =
      static_cast<int>(std::min<std::int64_t>(settings_.threads, schedule_.games()));
  OrderedQueue<GameRecord> finished(kGamesAheadForEachThread * threads);

  std::mutex dealing;
  std::int64_t dealt = 0;
  const auto deal = [&](Slot& slot, std::vector<AnyMove>& opening) {
    const std::scoped_lock lock(dealing);
    if (dealt == schedule_.games() || halt.stop_requested()) {
      return false;
    }
    slot = schedule_.slot(dealt++);
    opening = openings_.of_round(slot.round);
    return true;
  };
  const auto play_games = [&] {
    Referee referee(game_, players_, settings_.seed, settings_.max_plies);
    Slot slot;
    for (std::vector<AnyMove> opening; deal(slot, opening);) {
      if (auto record = referee.play(slot, opening, halt)) {
        finished.put(slot.index, *std::move(record), halt);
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
