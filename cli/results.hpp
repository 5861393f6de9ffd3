#pragma once

#include <string>

#include "ludolab/cli/command.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/selfplay/log/run_record.hpp"
#include "ludolab/selfplay/log/scoreboard.hpp"

namespace ludolab::cli {

// A run's standings, cross-table, endings and SPRT.

Json results_json(const RunRecord& run, const Scoreboard& board);
std::string results_text(const Registry& registry, const RunRecord& run, const Scoreboard& board);
/// One or the other, under a heading.
void print_results(const Context& context, std::int64_t id, const RunRecord& run,
                   const Scoreboard& board, double seconds);

/// A row for each agent, in the order of entry.
std::string standings_csv(const RunRecord& run, const Scoreboard& board);

/// "+45" and "±14", or for the anchor its plain rating and nothing.
std::pair<std::string, std::string> rating_cells(const Rating& rating, bool is_anchor);

}  // namespace ludolab::cli
