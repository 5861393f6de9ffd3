#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/conduct.hpp"
#include "ludolab/cli/cores.hpp"
#include "ludolab/cli/machine.hpp"

namespace ludolab::cli {

/// What `tournament` and `selfplay` share.
struct MatchArgs {
  std::string game;
  std::vector<std::string> agents;
  std::optional<std::int64_t> games;
  std::optional<std::uint64_t> seed;
  std::optional<int> opening_plies;
  std::optional<std::string> book;
  std::optional<std::string> tc;
  std::optional<std::string> anchor;
  std::optional<Seconds> margin;
  std::optional<int> adjudicate_moves;
  std::optional<int> adjudicate_after;
  BatchSettings settings{.threads = available_cores()};
  RunFiles files;

  Flags match_flags(std::string agent_help, std::string games_help, Flags more = {});

  /// Completes the record of a new run, and conducts it.
  void play(const Context& context, RunRecord run) const;

 private:
  Flags opening_flags();
  Flags ending_flags();
  void check_flags_have_an_effect(std::span<const Player> players) const;
  [[nodiscard]] BatchSettings settings_for(const LoadedGame& loaded, const RunRecord& run) const;
};

}  // namespace ludolab::cli
