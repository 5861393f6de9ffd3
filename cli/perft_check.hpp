#pragma once

#include <optional>
#include <string>

#include "ludolab/cli/arguments.hpp"

namespace ludolab::cli {

/// The part of `perft` that compares an engine's counts with ludolab's.
struct PerftCheck {
  std::optional<std::string> agent;
  std::optional<std::string> file;
  std::optional<std::string> dialogue;

  Flags flags();
  void run(const Context& context, const PositionArgs& at, int depth, int threads) const;
};

}  // namespace ludolab::cli
