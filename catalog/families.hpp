#pragma once

#include "ludolab/catalog/registry.hpp"

namespace ludolab {

void add_halma(Registry& registry);
void add_othello(Registry& registry);
void add_tab(Registry& registry);

}  // namespace ludolab
