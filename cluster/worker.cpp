#include "ludolab/cluster/worker.hpp"

#include <chrono>
#include <condition_variable>
#include <csignal>
#include <deque>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cluster {
namespace {

/// A worker prefetches games for this much playing time, so that quick games never wait for the
/// network. Slow games are asked for only when a thread is free.
constexpr Seconds kPrefetchTime{0.05};

/// Passes games and records between the thread that talks to rank 0 and the threads that play.
class WorkQueue {
 public:
  void add(std::vector<Assignment> assignments) {
    const std::scoped_lock lock(mutex_);
    std::ranges::move(assignments, std::back_inserter(waiting_));
    not_empty_.notify_all();
  }

  std::vector<GameRecord> take_records() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(records_, {});
  }

  GameQueue queue(const std::stop_token& halt) {
    return {[this, halt]() -> std::optional<Assignment> {
              std::unique_lock lock(mutex_);
              if (!not_empty_.wait(lock, halt, [&] { return !waiting_.empty(); })) {
                return std::nullopt;
              }
              Assignment next = std::move(waiting_.front());
              waiting_.pop_front();
              return next;
            },
            [this](GameRecord record) {
              const std::scoped_lock lock(mutex_);
              records_.push_back(std::move(record));
            }};
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any not_empty_;
  std::deque<Assignment> waiting_;
  std::vector<GameRecord> records_;
};

std::multiset<std::string> engine_hashes(const PlayerRecord& player) {
  std::multiset<std::string> hashes;
  for (const auto& [path, hash] : player.engine_files) {
    hashes.insert(hash);
  }
  return hashes;
}

Player remake_checked_player(const Registry& registry, const LoadedGame& game,
                             const PlayerRecord& record) {
  Player player = remake_player(registry, game, record);
  if (player.weights_hash != record.weights_hash ||
      engine_hashes(player) != engine_hashes(record)) {
    throw std::runtime_error(
        fmt::format("the files of agent {} differ from those of rank 0", quote(record.name)));
  }
  return player;
}

/// Sends finished games and asks for more. Returns true when rank 0 ends the batch, and false after
/// a stop request.
bool exchange_games(Network& network, WorkQueue& work_queue, int threads,
                    const std::stop_token& halt) {
  const auto began = std::chrono::steady_clock::now();
  double played = 0;
  std::int64_t outstanding = 0;  // games that were asked for, and are not reported yet
  for (; !halt.stop_requested(); network.sleep_between_polls()) {
    while (auto received = network.poll()) {
      auto* const games = std::get_if<Assignments>(&received->message);
      if (games == nullptr) {
        return true;
      }
      work_queue.add(std::move(games->assignments));
    }
    FinishedGames finished{work_queue.take_records()};
    played += static_cast<double>(finished.records.size());
    outstanding -= std::ssize(finished.records);
    const Seconds elapsed = std::chrono::steady_clock::now() - began;
    const auto prefetch =
        static_cast<int>(played * (kPrefetchTime / std::max(elapsed, kPrefetchTime)));
    finished.wanted = static_cast<int>(std::max<std::int64_t>(threads + prefetch - outstanding, 0));
    outstanding += finished.wanted;
    if (finished.wanted > 0 || !finished.records.empty()) {
      network.send(0, std::move(finished));
    }
  }
  return false;
}

void play_batch(Network& network, const Registry& registry, const BatchSetup& setup, int cores) {
  bool is_ended = false;
  try {
    const LoadedGame game = registry.load_game(setup.game_spec);
    std::vector<Player> players;
    players.reserve(setup.players.size());
    for (const PlayerRecord& record : setup.players) {
      players.push_back(remake_checked_player(registry, game, record));
    }
    BatchSettings settings = setup.settings;
    settings.threads = setup.threads.value_or(cores);
    WorkQueue work_queue;
    FirstError failure({});
    std::jthread messenger([&] {
      failure.guard([&] {
        is_ended = exchange_games(network, work_queue, settings.threads, failure.halt());
      });
      failure.request_halt();
    });
    play_queued_games(work_queue.queue(failure.halt()), *game.rules, players, settings, failure);
    messenger.join();
    failure.rethrow();
  } catch (const std::exception& error) {
    network.send(0, Failure{error.what()});
  }
  while (!is_ended) {
    is_ended = std::holds_alternative<EndBatch>(network.wait().message);
  }
  network.send(0, EndBatch{});
}

}  // namespace

void work_for_rank_0(Network& network, const Registry& registry, const Machine& machine) {
  // Every rank gets the signal, but rank 0 decides how to stop. The handler is empty rather than
  // SIG_IGN, which engines would inherit.
  for (const int number : {SIGINT, SIGTERM}) {
    std::signal(number, [](int /*number*/) {});
  }
  network.send(0, Hello{machine.version, Network::host(), machine.cores});
  for (Message message = network.wait().message; !std::holds_alternative<Quit>(message);
       message = network.wait().message) {
    play_batch(network, registry, std::get<BatchSetup>(message), machine.cores);
  }
}

}  // namespace ludolab::cluster
