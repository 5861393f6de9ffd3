#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "ludolab/selfplay/game_queue.hpp"

namespace ludolab::cluster {

// For each batch, rank 0 sends an Order, then Games as Reports ask for them, and an End, which the
// worker answers with an End of its own.

/// A worker's first message.
struct Hello {
  std::string version;
  std::string host;
  int cores = 1;
};

/// All that a worker needs for a batch, so that it reads no file.
struct Order {
  std::string game_spec;
  std::vector<PlayerRecord> players;
  BatchSettings settings;  ///< only those that a referee reads
  std::optional<int> threads;
};

struct Games {
  std::vector<Assignment> assignments;
};

struct Report {
  std::vector<GameRecord> records;
  int wanted = 0;  ///< games, besides those that it has asked for before
};

struct Complaint {
  std::string cause;
};

struct End {};
struct Quit {};

using Message = std::variant<Hello, Order, Games, Report, Complaint, End, Quit>;

std::string encode(const Message& message);
Message decode(std::string bytes);

}  // namespace ludolab::cluster
