#pragma once

#include <memory>

#include "ludolab/eval/any_features.hpp"
#include "ludolab/selfplay/agent.hpp"

namespace ludolab {

/// Has all the agents of a player report their scores through `player.calibration`, so that each
/// is an expected result, and only a proof is 0 or 1.
void calibrate_scores(Player& player, std::shared_ptr<const AnyFeatures> features, int seats);

}  // namespace ludolab
