#pragma once

#include <span>
#include <vector>

#include "ludolab/selfplay/log/run_record.hpp"

// Which players a table of results shows where, on a page and in a terminal.

namespace ludolab::lab {

/// The players from the best to the worst or, in a sweep, as they were entered.
std::vector<int> standings_order(const RunRecord& run, const Ratings& ratings);

/// The places in `order` of the players that need a column in the cross-table. In a gauntlet these
/// are the smaller side, since each game has one of them.
std::vector<std::size_t> cross_table_columns(const RunRecord& run, std::span<const int> order);

}  // namespace ludolab::lab
