#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ludolab/cli/command.hpp"

namespace ludolab::cli {

/// `tune --method spsa`.
struct SpsaArgs {
  std::string agent = "auto:nodes=1000";
  std::vector<std::string> parameters;
  std::int64_t games = 2000;
  std::optional<double> rate;
  std::optional<int> opening_plies;
  std::optional<std::uint64_t> seed;
  std::optional<std::string> dialogue;
  bool restart = false;

  Flags flags();

  void run(const Context& context, const LoadedGame& game, const std::string& log,
           const std::optional<std::string>& out, int threads) const;
};

}  // namespace ludolab::cli
