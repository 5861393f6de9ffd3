#include <utility>

#include "ludolab/catalog/assemble.hpp"
#include "ludolab/catalog/games/race.hpp"
#include "ludolab/eval/games/race/features.hpp"

namespace ludolab {

[[gnu::cold]] LoadedGame load_race_128(race::Rules rules, const Presets& presets) {
  return assemble<race::Features<128>>(race::Race<128>(std::move(rules)), presets);
}

}  // namespace ludolab
