#pragma once

#include <span>
#include <string>

#include "ludolab/cli/command.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/selfplay/log/job_runs.hpp"
#include "ludolab/selfplay/log/run_record.hpp"
#include "ludolab/selfplay/log/scoreboard.hpp"
#include "ludolab/workflows/match/match.hpp"

namespace ludolab::cli {

// These functions format a run's standings, cross-table, endings and SPRT.

Json results_json(const RunRecord& run, const Scoreboard& board);
std::string results_text(const Registry& registry, const RunRecord& run, const Scoreboard& board);
/// Prints the results as JSON, or as text under a heading.
void print_results(const Context& context, std::int64_t id, const RunRecord& run,
                   const Scoreboard& board, double seconds);

/// Prints the results of a tournament's variants, one after the other and then in one table.
void print_variants(const Context& context, const MatchResult& last);

/// The runs' standings as one CSV table, with the agents in the order in which they were given.
std::string standings_csv(std::span<const ScoredRun> runs);
/// The JSON object of a run, or with `variants` that of a tournament's variants.
Json exported_results_json(std::span<const ScoredRun> runs, bool as_variants);

}  // namespace ludolab::cli
