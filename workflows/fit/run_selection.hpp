#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ludolab/catalog/registry.hpp"
#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/workflows/match/test_matches.hpp"
#include "ludolab/workflows/settings.hpp"

// These functions choose the logged runs that a fit learns from.
namespace ludolab {

/// Returns the run with this id, or else the variant's self-play, or else its imports. Throws an
/// InputError if there is none.
std::vector<LoggedRun> runs_to_fit(const Registry& registry, LogReader& log, const LoadedGame& game,
                                   std::optional<std::int64_t> id);

/// Runs grouped by the strength of the agents that played them.
struct GradedRuns {
  /// Nested sets of runs: the first has the strongest runs alone, and the last has them all.
  std::vector<std::vector<LoggedRun>> choices;
  /// The spec of the runs' strongest built-in search, with a limit that makes it quick and
  /// repeatable. It names no weights, and is empty if no run's agent has any.
  std::string agent;

  [[nodiscard]] std::string agent_or_default() const {
    return agent.empty() ? kDefaultTuningAgent : agent;
  }
};

/// Grades runs by short matches between their agents, if they have different ones.
GradedRuns grade_runs(const Registry& registry, LogReader& log, const LoadedGame& game,
                      const std::vector<LoggedRun>& runs, const TestMatches& tests);

std::vector<std::int64_t> ids_of(std::span<const LoggedRun> runs);

/// Describes runs, as in "runs 1, 2 of 'ludolab.db'".
std::string runs_text(std::span<const LoggedRun> runs, const LogReader& log);

}  // namespace ludolab
