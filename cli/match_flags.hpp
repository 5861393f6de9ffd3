#pragma once

#include <optional>
#include <string>

#include "ludolab/cli/command.hpp"
#include "ludolab/workflows/match/match.hpp"

namespace ludolab::cli {

/// The flags that `tournament` and `selfplay` share.
struct MatchFlags {
  MatchConfig config;
  std::optional<int> adjudicate_moves;
  std::optional<int> adjudicate_after;

  /// `more` are the command's own flags.
  Flags match_flags(std::string agent_help, std::string games_help, Flags more);

  /// Throws an InputError for an adjudication flag that would have no effect.
  [[nodiscard]] MatchConfig match_config() const;

 private:
  Flags opening_flags();
  Flags ending_flags();
};

}  // namespace ludolab::cli
