#include "ludolab/cluster/coordinator.hpp"

#include <algorithm>
#include <deque>
#include <stdexcept>

#include <fmt/core.h>

#include "ludolab/util/text.hpp"

namespace ludolab::cluster {

/// The exchange for one batch.
class Coordinator::Shift {
 public:
  Shift(Coordinator& coordinator, const GameQueue& queue)
      : foreman_(coordinator), network_(coordinator.network_), desk_(queue) {}

  void work(const Order& order, const std::function<bool()>& all_are_dealt,
            const std::stop_token& stop) {
    network_.send_to_workers(order);
    FirstError failure(stop);
    const std::stop_token halt = failure.halt();
    failure.guard([&] {
      while (!halt.stop_requested() && (out_ > 0 || !all_are_dealt())) {
        auto letter = network_.poll();
        if (letter) {
          hear(*letter);
        }
        if (!deal() && !letter) {
          network_.rest();
        }
      }
    });
    network_.send_to_workers(End{});
    while (ended_ < foreman_.workers_.size()) {
      Network::Letter letter = network_.wait();
      failure.guard([&] { hear(letter); });
    }
    failure.rethrow();
  }

 private:
  struct Request {
    int rank;
    int games;
  };

  void hear(Network::Letter& letter) {
    if (const auto* complaint = std::get_if<Complaint>(&letter.message)) {
      throw std::runtime_error(foreman_.title_of(letter.from) + ": " + complaint->cause);
    }
    auto* const report = std::get_if<Report>(&letter.message);
    if (report == nullptr) {
      ++ended_;
      return;
    }
    out_ -= std::ssize(report->records);
    foreman_.workers_[letter.from].played += std::ssize(report->records);
    for (GameRecord& record : report->records) {
      desk_.take(std::move(record));
    }
    if (report->wanted > 0) {
      requests_.push_back({letter.from, report->wanted});
    }
  }

  /// To the worker that has waited longest. Returns whether there was anything to deal.
  bool deal() {
    Games games;
    while (!requests_.empty() && requests_.front().games > 0) {
      std::optional<Assignment> next = desk_.deal();
      if (!next) {
        break;
      }
      games.assignments.push_back(*std::move(next));
      --requests_.front().games;
      ++out_;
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

  Coordinator& foreman_;
  Network& network_;
  const GameQueue& desk_;
  std::deque<Request> requests_;
  std::int64_t out_ = 0;  ///< games that workers have
  std::size_t ended_ = 0;
};

Coordinator::Coordinator(Network& network, std::string version)
    : network_(network), version_(std::move(version)) {
  while (std::ssize(workers_) + 1 < network.ranks()) {
    const Network::Letter letter = network.wait();
    workers_[letter.from].hello = std::get<Hello>(letter.message);
  }
}

Coordinator::~Coordinator() { network_.send_to_workers(Quit{}); }

std::string Coordinator::title_of(int rank) const {
  return fmt::format("rank {} on {}", rank, workers_.at(rank).hello.host);
}

RemoteThreads Coordinator::helpers(const Batch& batch, const std::string& game_spec,
                                   std::optional<int> threads) {
  RemoteThreads helpers;
  for (const auto& [rank, worker] : workers_) {
    if (worker.hello.version != version_) {
      throw std::runtime_error(fmt::format("{} has ludolab {}, and rank 0 has {}", title_of(rank),
                                           worker.hello.version, version_));
    }
    helpers.threads += threads.value_or(worker.hello.cores);
  }
  const Order order{
      game_spec, {batch.players().begin(), batch.players().end()}, batch.settings(), threads};
  helpers.work = [this, order](const GameQueue& queue, const std::function<bool()>& all_are_dealt,
                               const std::stop_token& stop) {
    Shift(*this, queue).work(order, all_are_dealt, stop);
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
