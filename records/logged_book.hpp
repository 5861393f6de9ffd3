#pragma once

#include <optional>
#include <ostream>

#include "ludolab/core/any_game.hpp"
#include "ludolab/selfplay/log/reader.hpp"

namespace ludolab {

/// Writes an opening book of the distinct openings of a run's games. Without `plies`, it takes
/// eight, or the whole of an unfinished game, which is likely an opening already.
void write_logged_book(const AnyGame& game, LogReader& log, const LoggedRun& run,
                       std::optional<int> plies, std::ostream& out);

}  // namespace ludolab
