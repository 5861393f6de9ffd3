#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ludolab/cli/command.hpp"
#include "ludolab/selfplay/log/reader.hpp"

namespace ludolab::cli {

/// The runs that a rating list pools.
struct RatedRuns {
  std::vector<LoggedRun> runs;  ///< at least one, and each only once
  bool has_range = false;       ///< whether `all` or a range chose any
};

/// Each of `lists` has run numbers, ranges such as 2-5 and 2-, or `all`, between commas. A range
/// takes only the tournaments and imports in it, and only those of `game` if that is given. Without
/// a list, these are the latest run or all runs of `game`.
RatedRuns choose_rated_runs(const Context& context, LogReader& log,
                            std::span<const std::string> lists,
                            const std::optional<std::string>& game);

}  // namespace ludolab::cli
