#pragma once

#include "ludolab/rl/scheme.hpp"

// The scheme of each family of games. One that takes a game refers to it.

namespace ludolab {

namespace carcassonne {
class Finale;
}
namespace composed {
class CompiledRules;
}
namespace race {
struct Rules;
}
namespace tab {
struct Rules;
}
namespace voltage {
class HighVoltage;
}

namespace rl {

Scheme carcassonne_scheme(const carcassonne::Finale& game);
template <int kBits>
Scheme composed_scheme(const composed::CompiledRules& rules);
Scheme entropy_scheme(int size);
Scheme othello_scheme();
template <int kBits>
Scheme race_scheme(const race::Rules& rules);
Scheme tab_scheme(const tab::Rules& rules);
Scheme voltage_scheme(const voltage::HighVoltage& game);
Scheme xiangqi_scheme();

}  // namespace rl
}  // namespace ludolab
