#include "ludolab/catalog/games/composed.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "ludolab/catalog/opening_plies.hpp"
#include "ludolab/core/games/composed/program.hpp"
#include "ludolab/rl/games/schemes.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab {
namespace {

/// The functions that are compiled for one width of bitboard.
struct Width {
  int bits;
  LoadedGame (*load)(std::shared_ptr<const composed::CompiledRules>);
  rl::Scheme (*scheme)(const composed::CompiledRules&);
};

constexpr auto kWidths = std::to_array<Width>({{64, load_composed_64, rl::composed_scheme<64>},
                                               {128, load_composed_128, rl::composed_scheme<128>},
                                               {256, load_composed_256, rl::composed_scheme<256>},
                                               {512, load_composed_512, rl::composed_scheme<512>}});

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
  const auto compiled = std::make_shared<const composed::CompiledRules>(source);
  const Width& width =
      *std::ranges::lower_bound(kWidths, source->board.grid.bits(), {}, &Width::bits);
  LoadedGame game = width.load(compiled);
  if (game.rules->to_move(game.rules->start()) == kNobody) {
    throw InputError(
        "the game is over before its first move, since the first seat has none; check the pieces' "
        "'start' and the moves' cells");
  }
  game.presets = composed_presets(*game.rules);
  game.composed_rules = source;
  game.scheme = [compiled, &width](const AnyGame& /*rules*/) { return width.scheme(*compiled); };
  return game;
}

}  // namespace ludolab
