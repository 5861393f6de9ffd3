#include "ludolab/catalog/assemble.hpp"
#include "ludolab/catalog/registry.hpp"
#include "ludolab/cli/cli.hpp"

#include "cautious.hpp"
#include "connect_four.hpp"
#include "features.hpp"

int main(int argc, char** argv) {
  ludolab::Registry registry = ludolab::builtin_registry();
  registry.add_game({.name = "connect-four",
                     .summary = "drop discs until four are in a line",
                     .rules = "Drop a disc into one of the columns a to g. Four in a line win.\n",
                     .load = [](ludolab::Options& /*options*/) {
                       return ludolab::assemble<ConnectFourFeatures>(
                           ConnectFour(), {.strongest = "alphabeta", .opening_plies = 4});
                     }});
  registry.add_search<Cautious>();
  return ludolab::cli::run(registry, {argv + 1, argv + argc});
}
