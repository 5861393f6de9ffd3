#pragma once

#include <span>
#include <string>

#include "ludolab/selfplay/log/run_record.hpp"

namespace ludolab::cli {

/// How ludolab and the run's first players differ from when it began. Empty if they don't.
std::string changes_since(const LoggedRun& run, std::span<const Player> players);

}  // namespace ludolab::cli
