#include "ludolab/cluster/coordinator.hpp"

#include <algorithm>
#include <deque>
#include <stdexcept>

#include <fmt/core.h>

#include "ludolab/util/text.hpp"

namespace ludolab::cluster {

/// Hands out the games of one batch, and collects their records.
class Coordinator::BatchDispatcher {
 public:
  BatchDispatcher(Coordinator& coordinator, const GameQueue& queue)
      : coordinator_(coordinator), network_(coordinator.network_), queue_(queue) {}

  void work(const BatchSetup& setup, const std::function<bool()>& all_assigned,
            const std::stop_token& stop) {
    network_.send_to_workers(setup);
    FirstError failure(stop);
    const std::stop_token halt = failure.halt();
    failure.guard([&] {
      while (!halt.stop_requested() && (in_flight_ > 0 || !all_assigned())) {
        auto received = network_.poll();
        if (received) {
          handle(*received);
        }
        if (!send_games() && !received) {
          network_.sleep_between_polls();
        }
      }
    });
    network_.send_to_workers(EndBatch{});
    while (finished_workers_ < coordinator_.workers_.size()) {
      Network::ReceivedMessage received = network_.wait();
      failure.guard([&] { handle(received); });
    }
    failure.rethrow();
  }

 private:
  struct Request {
    int rank;
    int games;
  };

  void handle(Network::ReceivedMessage& received) {
    if (const auto* failed = std::get_if<Failure>(&received.message)) {
      throw std::runtime_error(coordinator_.describe_rank(received.from) + ": " + failed->cause);
    }
    auto* const finished = std::get_if<FinishedGames>(&received.message);
    if (finished == nullptr) {
      ++finished_workers_;
      return;
    }
    in_flight_ -= std::ssize(finished->records);
    coordinator_.workers_[received.from].played += std::ssize(finished->records);
    for (GameRecord& record : finished->records) {
      queue_.submit(std::move(record));
    }
    if (finished->wanted > 0) {
      requests_.push_back({received.from, finished->wanted});
    }
  }

  /// Sends games to the worker that has waited longest. Returns whether there were any to send.
  bool send_games() {
    Assignments games;
    while (!requests_.empty() && requests_.front().games > 0) {
      std::optional<Assignment> next = queue_.next_game();
      if (!next) {
        break;
      }
      games.assignments.push_back(*std::move(next));
      --requests_.front().games;
      ++in_flight_;
    }
    if (games.assignments.empty()) {
      return false;
    }
    network_.send(requests_.front().rank, std::move(games));
    if (requests_.front().games == 0) {
      requests_.pop_front();
    }
    return true;
  }

  Coordinator& coordinator_;
  Network& network_;
  const GameQueue& queue_;
  std::deque<Request> requests_;
  std::int64_t in_flight_ = 0;  ///< games sent whose records have not come back
  std::size_t finished_workers_ = 0;
};

Coordinator::Coordinator(Network& network, std::string version)
    : network_(network), version_(std::move(version)) {
  while (std::ssize(workers_) + 1 < network.ranks()) {
    const Network::ReceivedMessage received = network.wait();
    workers_[received.from].hello = std::get<Hello>(received.message);
  }
}

Coordinator::~Coordinator() { network_.send_to_workers(Quit{}); }

std::string Coordinator::describe_rank(int rank) const {
  return fmt::format("rank {} on {}", rank, workers_.at(rank).hello.host);
}

RemoteThreads Coordinator::helpers(const Batch& batch, const std::string& game_spec,
                                   std::optional<int> threads) {
  RemoteThreads helpers;
  for (const auto& [rank, worker] : workers_) {
    if (worker.hello.version != version_) {
      throw std::runtime_error(fmt::format("{} has ludolab {}, and rank 0 has {}",
                                           describe_rank(rank), worker.hello.version, version_));
    }
    helpers.threads += threads.value_or(worker.hello.cores);
  }
  const BatchSetup setup{
      game_spec, {batch.players().begin(), batch.players().end()}, batch.settings(), threads};
  helpers.work = [this, setup](const GameQueue& queue, const std::function<bool()>& all_assigned,
                               const std::stop_token& stop) {
    BatchDispatcher(*this, queue).work(setup, all_assigned, stop);
  };
  return helpers;
}

std::string Coordinator::summary() const {
  std::int64_t total = 0;
  std::int64_t fewest = INT64_MAX;
  std::int64_t most = 0;
  for (const auto& [rank, worker] : workers_) {
    total += worker.played;
    fewest = std::min(fewest, worker.played);
    most = std::max(most, worker.played);
  }
  return total == 0 ? ""
                    : fmt::format("{} played {}, from {} to {} each\n",
                                  count_of(std::ssize(workers_), "other rank"),
                                  count_of(total, "game"), fewest, most);
}

}  // namespace ludolab::cluster
