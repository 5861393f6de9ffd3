#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ludolab/cli/command.hpp"
#include "ludolab/cli/fit_tuning.hpp"

namespace ludolab::cli {

/// `tune --method spsa`.
struct SpsaArgs {
  std::vector<std::string> parameters;
  std::int64_t games = 2000;
  std::optional<double> rate;
  std::optional<std::string> dialogue;
  bool restart = false;

  Flags flags();
  void run(const Context& context, const LoadedGame& game, const TuneArgs& args,
           const std::optional<WeightsFile>& out) const;
};

}  // namespace ludolab::cli
