#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/command.hpp"
#include "ludolab/cli/machine.hpp"
#include "ludolab/selfplay/batch.hpp"

namespace ludolab::cli {

/// What `tournament` and `selfplay` share.
struct MatchArgs {
  std::string game;
  std::vector<std::string> agents;
  std::int64_t games = 100;
  std::string log = kDefaultLog;
  std::optional<std::uint64_t> seed;
  std::optional<int> opening_plies;
  int max_plies = BatchSettings().max_plies;
  int threads = available_cores();

  Flags match_flags(std::string agent_help, std::string games_help);

  /// Plays the games, logs them, and prints the standings.
  void play(const Context& context, std::string_view kind) const;
};

}  // namespace ludolab::cli
