#pragma once

#include <memory>

#include "ludolab/catalog/loaded_game.hpp"
#include "ludolab/core/rules/language/rules.hpp"

namespace ludolab {

namespace composed {
class CompiledRules;
}

// Each bitboard width has a source file of its own, so that they compile in parallel.
LoadedGame load_composed_64(std::shared_ptr<const composed::CompiledRules> rules);
LoadedGame load_composed_128(std::shared_ptr<const composed::CompiledRules> rules);
LoadedGame load_composed_256(std::shared_ptr<const composed::CompiledRules> rules);
LoadedGame load_composed_512(std::shared_ptr<const composed::CompiledRules> rules);

/// Runs a game of the rule language on the narrowest bitboards that hold its board.
LoadedGame load_composed(composed::Rules rules);

}  // namespace ludolab
