#pragma once

#include <memory>

#include "ludolab/eval/any_features.hpp"
#include "ludolab/selfplay/agent.hpp"

namespace ludolab {

/// Wraps a player's agents so that their scores pass through `player.calibration`. Each score is
/// then an expected result, and only a proven one is 0 or 1.
void calibrate_scores(Player& player, std::shared_ptr<const AnyFeatures> features, int seats);

}  // namespace ludolab
