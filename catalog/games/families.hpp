#pragma once

#include "ludolab/catalog/registry.hpp"

namespace ludolab {

// A game's file is compiled at -O3 for the sake of its searches. Its functions that run only once
// are marked cold, which shortens the build.

void add_carcassonne_finale(Registry& registry);
void add_classics(Registry& registry);
void add_entropy(Registry& registry);
void add_high_voltage(Registry& registry);
void add_othello(Registry& registry);
void add_races(Registry& registry);
void add_tab(Registry& registry);
void add_xiangqi(Registry& registry);

}  // namespace ludolab
