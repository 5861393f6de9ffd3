#include <utility>

#include "ludolab/catalog/assemble.hpp"
#include "ludolab/catalog/games/race.hpp"
#include "ludolab/eval/games/race/features.hpp"

namespace ludolab {

[[gnu::cold]] LoadedGame load_race_64(race::Rules rules, const Presets& presets) {
  return assemble<race::Features<64>>(race::Race<64>(std::move(rules)), presets);
}

}  // namespace ludolab
