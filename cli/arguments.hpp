#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "ludolab/cli/command.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/core/line.hpp"
#include "ludolab/stats/ratings.hpp"

namespace ludolab::cli {

// Arguments that several commands share.

inline constexpr const char* kDefaultLog = "ludolab.db";
inline constexpr std::int64_t kMostThreads = 1024;

Flag anchor_flag(std::optional<std::string>& anchor, std::string_view fallback);
Flag dialogue_flag(std::optional<std::string>& path);
Flag explore_flag(double& share);
Flag game_flag(std::string& spec);
Flag log_flag(std::string& path);
Flag opening_plies_flag(std::optional<int>& plies);
Flag run_flag(std::optional<std::int64_t>& run, std::string help);
Flag seed_flag(std::optional<std::uint64_t>& seed);
Flag threads_flag(int& threads, std::string help);
Flag time_flag(const std::string& name, std::optional<Seconds>& time, std::string help);

/// From NAME[=ELO]. Throws an InputError unless it is one of the names.
Anchor parse_anchor(std::string_view text, std::span<const std::string> names);

/// Throws an InputError that names `flag` unless one of the agents is another program.
void check_has_an_engine(const Registry& registry, std::string_view flag,
                         std::span<const std::string> agents);

/// To three decimals. Only a proof is written as 0 or 1.
std::string score_text(double score, bool proven);

/// An agent's spec with its option `threads` set.
std::string with_threads(std::string_view agent, int threads);

std::string shell_quoted(const std::string& word);
std::string command_line_of(const std::vector<std::string>& args);

/// The seed given, or else a fresh one.
std::uint64_t seed_or_fresh(std::optional<std::uint64_t> seed);

/// What `show` and `play` say of where a game stands.
Json position_json(const LoadedGame& game, const Line& line);

/// A game, and a place in it.
struct PositionArgs {
  std::string game;
  std::optional<std::string> position;
  std::string moves;

  /// The three flags, and then `more`.
  Flags position_flags(Flags more);
  [[nodiscard]] Line line_in(const LoadedGame& loaded,
                             void (Line::*play)(std::string_view) = &Line::play_text) const;
};

}  // namespace ludolab::cli
