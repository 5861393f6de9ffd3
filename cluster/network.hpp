#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ludolab/cluster/messages.hpp"

namespace ludolab::cluster {

/// MPI, for one thread at a time. Messages between two ranks keep their order. MPI's own waits
/// spin, which would take a core from the games, so this polls and sleeps instead.
class Network {
 public:
  struct Letter {
    int from;
    Message message;
  };

  Network();
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;
  ~Network();

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int ranks() const { return ranks_; }
  static std::string host();

  // These return at once, so that two ranks cannot wait for each other.
  void send(int to, const Message& message);
  void send_to_workers(const Message& message);

  std::optional<Letter> poll();
  Letter wait();
  /// Sleeps between two polls.
  void rest() const;

 private:
  struct Sending;

  void post(int to, std::shared_ptr<const std::string> bytes);
  void forget_what_is_sent();

  int rank_ = 0;
  int ranks_ = 1;
  std::vector<Sending> sending_;
};

}  // namespace ludolab::cluster
