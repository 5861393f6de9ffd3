#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ludolab/cluster/messages.hpp"

namespace ludolab::cluster {

/// A wrapper of MPI, for one thread at a time. Messages between two ranks keep their order. MPI's
/// blocking calls spin, which would take a core from the games, so this class polls and sleeps
/// instead.
class Network {
 public:
  struct ReceivedMessage {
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

  // Sending never blocks, so that two ranks cannot deadlock.
  void send(int to, const Message& message);
  void send_to_workers(const Message& message);

  std::optional<ReceivedMessage> poll();
  ReceivedMessage wait();
  void sleep_between_polls() const;

 private:
  struct PendingSend;

  void start_send(int to, std::shared_ptr<const std::string> bytes);
  void complete_sends();

  int rank_ = 0;
  int ranks_ = 1;
  std::vector<PendingSend> pending_sends_;
};

}  // namespace ludolab::cluster
