#pragma once

#include "ludolab/catalog/registry.hpp"

namespace ludolab {

void add_carcassonne_finale(Registry& registry);
void add_entropy(Registry& registry);
void add_high_voltage(Registry& registry);
void add_othello(Registry& registry);
void add_races(Registry& registry);
void add_tab(Registry& registry);
void add_xiangqi(Registry& registry);

}  // namespace ludolab
