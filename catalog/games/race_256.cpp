#include "ludolab/catalog/assemble.hpp"
#include "ludolab/catalog/games/race.hpp"
#include "ludolab/eval/games/race/features.hpp"

namespace ludolab {

LoadedGame load_race_256(const race::Rules& rules, const Presets& presets) {
  return assemble<race::Features<256>>(race::Race<256>(rules), presets);
}

}  // namespace ludolab
