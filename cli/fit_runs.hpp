#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ludolab/catalog/registry.hpp"
#include "ludolab/cli/weights_trial.hpp"
#include "ludolab/selfplay/log/reader.hpp"

// Which of a log's runs a fit learns from.
namespace ludolab::cli {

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

/// If the runs have different agents, short matches between those grade them.
GradedRuns grade_runs(const Registry& registry, LogReader& log, const LoadedGame& game,
                      const std::vector<LoggedRun>& runs, const WeightsTrial& trial);

}  // namespace ludolab::cli
