#pragma once

#include <string>
#include <vector>

#include "ludolab/core/games/composed/program.hpp"
#include "ludolab/core/picture.hpp"

namespace ludolab::composed {

std::string diagram_of(const CompiledRules& rules, const WideState& state);
Scenery scenery_of(const CompiledRules& rules);
std::vector<Token> tokens_of(const CompiledRules& rules, const WideState& state);
/// What the board does not show: hands, scores, the phase and the throw.
std::string standing_of(const CompiledRules& rules, const Counters& state);

}  // namespace ludolab::composed
