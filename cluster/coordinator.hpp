#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "ludolab/cluster/network.hpp"
#include "ludolab/selfplay/batch.hpp"

namespace ludolab::cluster {

/// Rank 0's side of the protocol: sends games to the workers that ask for them, and collects their
/// records.
class Coordinator {
 public:
  Coordinator(Network& network, std::string version);
  Coordinator(const Coordinator&) = delete;
  Coordinator& operator=(const Coordinator&) = delete;
  /// Tells the workers to quit.
  ~Coordinator();

  /// The workers' threads, for playing one batch. Throws if a worker runs another version.
  RemoteThreads helpers(const Batch& batch, const std::string& game_spec,
                        std::optional<int> threads);

  /// A line that says how many games the workers played, or an empty string if they played none.
  [[nodiscard]] std::string summary() const;

 private:
  struct Worker {
    Hello hello;
    std::int64_t played = 0;
  };
  class BatchDispatcher;

  [[nodiscard]] std::string describe_rank(int rank) const;

  Network& network_;
  std::string version_;
  std::map<int, Worker> workers_;  ///< by rank
};

}  // namespace ludolab::cluster
