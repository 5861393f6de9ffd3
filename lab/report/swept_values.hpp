#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/spec.hpp"
#include "ludolab/selfplay/log/run_record.hpp"

namespace ludolab::lab {

/// The named values that say what a row of a table is about.
using KeyColumns = std::vector<Spec::Setting>;

/// Returns null for a player that no sweep made.
const SweptAgent* swept_agent_of(const RunRecord& run, int player);

/// The player's value of each option that the run sweeps. A value is empty if the player was not
/// swept over that option.
KeyColumns swept_values(const RunRecord& run, int player);

/// The run's varied options and then, for a player, its swept values.
KeyColumns varied_and_swept_values(const RunRecord& run, std::optional<int> player);

/// The run's varied options, as in "size=8,pieces=10", or its game if there are none.
std::string variant_label(const RunRecord& run);

/// The varied and swept values, after the columns `game` and `run`.
KeyColumns key_columns(const LoggedRun& run, std::optional<int> player = {});

/// The number that an option's value stands for. A duration is in seconds.
std::optional<double> numeric_value(std::string_view value);

/// An option's value as a CSV cell, which is a plain number if possible so that it can be plotted.
std::string csv_value(std::string_view value);

}  // namespace ludolab::lab
