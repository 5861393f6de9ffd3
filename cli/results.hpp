#pragma once

#include <string>

#include "ludolab/cli/command.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/selfplay/log/run_record.hpp"
#include "ludolab/selfplay/log/scoreboard.hpp"

namespace ludolab::cli {

// These functions format a run's standings, cross-table, endings and SPRT.

Json results_json(const RunRecord& run, const Scoreboard& board);
std::string results_text(const Registry& registry, const RunRecord& run, const Scoreboard& board);
/// Prints the results as JSON, or as text under a heading.
void print_results(const Context& context, std::int64_t id, const RunRecord& run,
                   const Scoreboard& board, double seconds);

/// The standings as CSV, with the agents in the order in which they were given.
std::string standings_csv(const RunRecord& run, const Scoreboard& board);

/// The cells for a rating and its error, such as "+45" and "±14". The anchor's rating has no sign
/// and no error.
std::pair<std::string, std::string> rating_cells(const Rating& rating, bool is_anchor);

}  // namespace ludolab::cli
