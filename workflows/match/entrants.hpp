#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "ludolab/catalog/players.hpp"
#include "ludolab/stats/ratings.hpp"
#include "ludolab/workflows/runtime.hpp"

namespace ludolab {

// These functions prepare and check a workflow's agents before they play.

/// Returns a setup that appends the engines' protocol traffic to the file `dialogue`, if given.
/// Throws an InputError if no agent is an engine, or if that file is the log or holds other work.
PlayerSetup setup_with_dialogue(const Registry& registry, std::span<const std::string> agents,
                                const std::optional<std::string>& dialogue, const std::string& log);

/// Warns of limits that an engine ignores, and of more threads than cores.
void warn_about_players(const Runtime& runtime, std::span<const Player> players, int threads);

/// Parses NAME[=ELO]. Throws an InputError unless NAME is one of the names.
Anchor parse_anchor(std::string_view text, std::span<const std::string> names);

}  // namespace ludolab
