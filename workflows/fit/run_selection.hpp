#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ludolab/catalog/registry.hpp"
#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/workflows/match/test_matches.hpp"

// Which of a log's runs a fit learns from.
namespace ludolab {

/// The run with this id, or else the variant's self-play, or else its imports. Throws an InputError
/// if there is none.
std::vector<LoggedRun> runs_to_fit(const Registry& registry, LogReader& log, const LoadedGame& game,
                                   std::optional<std::int64_t> id);

/// Runs, by how well their games were played.
struct GradedRuns {
  /// The best runs alone, and then with more and more of the poorer ones. The last has them all.
  std::vector<std::vector<LoggedRun>> choices;
  /// The strongest built-in search among them, with a limit that makes it quick and repeatable. It
  /// names no weights. Empty if none of them has any.
  std::string agent;
};

/// Grades runs by short matches between their agents, if they have different ones.
GradedRuns grade_runs(const Registry& registry, LogReader& log, const LoadedGame& game,
                      const std::vector<LoggedRun>& runs, const TestMatches& tests);

std::vector<std::int64_t> ids_of(std::span<const LoggedRun> runs);

/// "runs 1, 2 of 'ludolab.db'".
std::string runs_text(std::span<const LoggedRun> runs, const LogReader& log);

}  // namespace ludolab
