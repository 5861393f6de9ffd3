#include "ludolab/core/othello/othello.hpp"

#include "ludolab/catalog/assemble.hpp"
#include "ludolab/catalog/embedded.hpp"
#include "ludolab/catalog/families.hpp"
#include "ludolab/eval/othello_features.hpp"

namespace ludolab {
namespace {

LoadedGame load_othello(Options& /*options*/) {
  return assemble<othello::Features>(othello::Othello(),
                                     {.strongest = "alphabeta", .opening_plies = 8});
}

}  // namespace

void add_othello(Registry& registry) {
  registry.add_game({.name = "othello",
                     .summary = "flip discs by outflanking them, on 8x8 cells",
                     .rules = std::string(embedded_file("docs/games/othello.md")),
                     .load = load_othello});
}

}  // namespace ludolab
