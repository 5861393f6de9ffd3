#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "ludolab/selfplay/game_queue.hpp"

namespace ludolab::cluster {

// For each batch, rank 0 sends a BatchSetup, then Assignments as the workers' FinishedGames ask for
// them, and finally an EndBatch, which each worker answers with its own.

/// A worker's first message.
struct Hello {
  std::string version;
  std::string host;
  int cores = 1;
};

/// Everything that a worker needs for a batch, so that it reads no file.
struct BatchSetup {
  std::string game_spec;
  std::vector<PlayerRecord> players;
  BatchSettings settings;  ///< only the fields that a referee reads
  std::optional<int> threads;
};

struct Assignments {
  std::vector<Assignment> assignments;
};

struct FinishedGames {
  std::vector<GameRecord> records;
  int wanted = 0;  ///< how many more games the worker asks for
};

struct Failure {
  std::string cause;
};

struct EndBatch {};
struct Quit {};

using Message =
    std::variant<Hello, BatchSetup, Assignments, FinishedGames, Failure, EndBatch, Quit>;

std::string encode(const Message& message);
Message decode(std::string bytes);

}  // namespace ludolab::cluster
