#include "ludolab/catalog/assemble.hpp"
#include "ludolab/catalog/games/race.hpp"
#include "ludolab/eval/games/race/features.hpp"

namespace ludolab {

LoadedGame load_race_64(const race::Rules& rules, const Presets& presets) {
  return assemble<race::Features<64>>(race::Race<64>(rules), presets);
}

}  // namespace ludolab
