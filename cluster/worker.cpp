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

/// A worker holds this much work in stock, so that quick games never wait for the network. Slow
/// ones are asked for only when a thread is free.
constexpr Seconds kStockTime{0.05};

/// Between the thread that talks with rank 0 and those that play.
class WorkQueue {
 public:
  void add(std::vector<Assignment> assignments) {
    const std::scoped_lock lock(mutex_);
    std::ranges::move(assignments, std::back_inserter(waiting_));
    filled_.notify_all();
  }

  std::vector<GameRecord> take_records() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(records_, {});
  }

  GameQueue queue(const std::stop_token& halt) {
    return {[this, halt]() -> std::optional<Assignment> {
              std::unique_lock lock(mutex_);
              if (!filled_.wait(lock, halt, [&] { return !waiting_.empty(); })) {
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
  std::condition_variable_any filled_;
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

Player same_player(const Registry& registry, const LoadedGame& game, const PlayerRecord& record) {
  Player player = remake_player(registry, game, record);
  if (player.weights_hash != record.weights_hash ||
      engine_hashes(player) != engine_hashes(record)) {
    throw std::runtime_error(
        fmt::format("the files of agent {} differ from those of rank 0", quote(record.name)));
  }
  return player;
}

/// Reports games and asks for more, until rank 0 ends the batch or there is a halt. Returns which.
bool keep_in_stock(Network& network, WorkQueue& tray, int threads, const std::stop_token& halt) {
  const auto began = std::chrono::steady_clock::now();
  double played = 0;
  std::int64_t due = 0;  // games that were asked for, and are not reported yet
  for (; !halt.stop_requested(); network.rest()) {
    while (auto letter = network.poll()) {
      auto* const games = std::get_if<Games>(&letter->message);
      if (games == nullptr) {
        return true;
      }
      tray.add(std::move(games->assignments));
    }
    Report report{tray.take_records()};
    played += static_cast<double>(report.records.size());
    due -= std::ssize(report.records);
    const Seconds elapsed = std::chrono::steady_clock::now() - began;
    const auto stock = static_cast<int>(played * (kStockTime / std::max(elapsed, kStockTime)));
    report.wanted = static_cast<int>(std::max<std::int64_t>(threads + stock - due, 0));
    due += report.wanted;
    if (report.wanted > 0 || !report.records.empty()) {
      network.send(0, std::move(report));
    }
  }
  return false;
}

void carry_out(Network& network, const Registry& registry, const Order& order, int cores) {
  bool is_ended = false;
  try {
    const LoadedGame game = registry.load_game(order.game_spec);
    std::vector<Player> players;
    players.reserve(order.players.size());
    for (const PlayerRecord& record : order.players) {
      players.push_back(same_player(registry, game, record));
    }
    BatchSettings settings = order.settings;
    settings.threads = order.threads.value_or(cores);
    WorkQueue tray;
    FirstError failure({});
    std::jthread clerk([&] {
      failure.guard(
          [&] { is_ended = keep_in_stock(network, tray, settings.threads, failure.halt()); });
      failure.request_halt();
    });
    play_from(tray.queue(failure.halt()), *game.rules, players, settings, failure);
    clerk.join();
    failure.rethrow();
  } catch (const std::exception& error) {
    network.send(0, Complaint{error.what()});
  }
  while (!is_ended) {
    is_ended = std::holds_alternative<End>(network.wait().message);
  }
  network.send(0, End{});
}

}  // namespace

void work_for_rank_0(Network& network, const Registry& registry, const Machine& machine) {
  // Every rank gets the signal, and rank 0 decides how to stop. Engines would inherit SIG_IGN.
  for (const int number : {SIGINT, SIGTERM}) {
    std::signal(number, [](int /*number*/) {});
  }
  network.send(0, Hello{machine.version, Network::host(), machine.cores});
  for (Message message = network.wait().message; !std::holds_alternative<Quit>(message);
       message = network.wait().message) {
    carry_out(network, registry, std::get<Order>(message), machine.cores);
  }
}

}  // namespace ludolab::cluster
