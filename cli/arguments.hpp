#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "ludolab/cli/command.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/core/game_record.hpp"
#include "ludolab/core/line.hpp"

namespace ludolab::cli {

// Arguments that several commands share.

Flag anchor_flag(std::optional<std::string>& anchor, std::string_view fallback);
Flag dialogue_flag(std::optional<std::string>& path);
Flag explore_flag(double& share);
Flag game_flag(std::string& spec);
Flag log_flag(std::string& path);
Flag opening_plies_flag(std::optional<int>& plies);
Flag restart_flag(bool& restart);
Flag run_flag(std::optional<std::int64_t>& run, std::string help);
Flag seed_flag(std::optional<std::uint64_t>& seed);
Flag threads_flag(int& threads, std::string help);
Flag threads_flag(std::optional<int>& threads, std::string help);
Flag time_flag(const std::string& name, std::optional<Seconds>& time, std::string help);

Flag repeated_flag(std::string name, const std::string& placeholder,
                   std::vector<std::string>& target, std::string help);

/// Formats a score to three decimals. Only a proven score is written as 0 or 1.
std::string score_text(double score, bool proven);

/// Describes a logged search that has a score, as in "0.552 (cp 36) at depth 6: f5g3 g4g5".
std::string search_text(const PlyRecord& search);

/// Returns the agent's spec with its option `threads` set.
std::string with_threads(std::string_view agent, int threads);

/// Describes the current position, with the JSON keys that `show` and `play` share.
Json position_json(const LoadedGame& game, const Line& line);

/// The arguments that name a game and a position in it.
struct PositionArgs {
  std::string game;
  std::optional<std::string> position;
  std::string moves;

  /// Returns the flags GAME, --position and --moves, followed by `more`.
  Flags position_flags(Flags more);
  /// With `past_the_end`, the moves may go on after the endings that perft ignores.
  [[nodiscard]] Line line_in(const Context& context, const LoadedGame& loaded,
                             bool past_the_end = false) const;
};

struct NumberRange {
  std::int64_t first = 0;
  std::int64_t last = 0;
};

/// Reads a number, or a rising range such as `2-5`.
std::optional<NumberRange> parse_range(std::string_view text);

}  // namespace ludolab::cli
