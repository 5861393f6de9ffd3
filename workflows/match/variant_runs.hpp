#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "ludolab/workflows/match/grid.hpp"
#include "ludolab/workflows/match/match.hpp"

namespace ludolab {

// A tournament with --vary is a job with a run for each variant. All of its runs are logged before
// the first game, so each resumes as any tournament does.

/// Loads the game's variants, or only the game if nothing is varied. The option `game` takes the
/// place of the game's name.
std::vector<VariedGame> variants_of(const MatchConfig& config, const Registry& registry);

/// Returns the first step of a new job, whose key no other job has.
JobStep first_variant_step(const Runtime& runtime);

/// Warns if an agent's weights or options differ between the variants.
void warn_about_unlike_agents(const Runtime& runtime, std::span<const LoggedRun> runs);

/// Gives that warning, and calls `play` with the place of each run in turn, until one is stopped.
MatchResult play_variants(const Runtime& runtime, std::span<const LoggedRun> runs,
                          const std::function<MatchResult(std::size_t)>& play);

}  // namespace ludolab
