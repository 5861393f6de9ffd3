#include <utility>

#include "ludolab/catalog/assemble.hpp"
#include "ludolab/catalog/games/race.hpp"
#include "ludolab/eval/games/race/features.hpp"

namespace ludolab {

[[gnu::cold]] LoadedGame load_race_256(race::Rules rules, const Presets& presets) {
  return assemble<race::Features<256>>(race::Race<256>(std::move(rules)), presets);
}

}  // namespace ludolab
