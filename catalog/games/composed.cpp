#include "ludolab/catalog/games/composed.hpp"

#include <utility>

#include "ludolab/catalog/opening_plies.hpp"
#include "ludolab/core/games/composed/program.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab {
namespace {

Presets composed_presets(const AnyGame& game) {
  Presets presets{
      .strongest = "alphabeta:history=true,lmr=0.5,lmr_root=1,deeper=true,eval_cache=true",
      .opening_plies = opening_plies_for_variety(game)};
  if (game.seats() > 2) {
    presets.strongest = "mcts";
  } else if (game.has_chance()) {
    presets.strongest = "expectimax";
  }
  return presets;
}

}  // namespace

LoadedGame load_composed(composed::Rules rules) {
  const auto source = std::make_shared<const composed::Rules>(std::move(rules));
  const int bits = source->board.grid.bits();
  const auto narrow = bits <= 64 ? load_composed_64 : load_composed_128;
  const auto wide = bits <= 256 ? load_composed_256 : load_composed_512;
  LoadedGame game =
      (bits <= 128 ? narrow : wide)(std::make_shared<const composed::CompiledRules>(source));
  if (game.rules->to_move(game.rules->start()) == kNobody) {
    throw InputError(
        "the game is over before its first move, since the first seat has none; check the pieces' "
        "'start' and the moves' cells");
  }
  game.presets = composed_presets(*game.rules);
  game.composed_rules = source;
  return game;
}

}  // namespace ludolab
