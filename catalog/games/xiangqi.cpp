#include "ludolab/core/games/xiangqi/xiangqi.hpp"

#include "ludolab/catalog/assemble.hpp"
#include "ludolab/catalog/embedded.hpp"
#include "ludolab/catalog/games/families.hpp"
#include "ludolab/catalog/games/shipped_networks.hpp"
#include "ludolab/engines/games/xiangqi/conventions.hpp"
#include "ludolab/eval/games/xiangqi/features.hpp"
#include "ludolab/records/games/xiangqi/conventions.hpp"
#include "ludolab/rl/games/schemes.hpp"

namespace ludolab {
namespace {

LoadedGame load_xiangqi(Options& /*options*/) {
  LoadedGame game = assemble<xiangqi::Features>(
      xiangqi::Xiangqi(),
      {.strongest = "alphabeta:history=true,continuation=true,aspiration=0.12,checks=true,"
                    "lmr=0.5,lmr_base=0.3,lmr_cut=0.9,lmr_history=1.2,null_move=4,futility=0.16,"
                    "futility_depth=5,late_moves=11,deeper=true,eval_cache=true",
       .search_defaults = {"alphabeta:eval_cache=true", "mcts:rollout=0,c=0.3,widen=1"},
       .opening_plies = 4,
       .network = {.most_units = 256, .has_linear_part = false}});
  game.scheme = [](const AnyGame& /*rules*/) { return rl::xiangqi_scheme(); };
  game.mechanisms = {"square-board", "step",           "slide",       "leap",
                     "one-way",      "mixed-pieces",   "confinement", "promotion",
                     "capture",      "screen-capture", "mate",        "repetition-rule",
                     "move-limit"};
  return game;
}

}  // namespace

void add_xiangqi(Registry& registry) {
  registry.add_game({.name = "xiangqi",
                     .summary = "Chinese chess, with the Asian rules on repetition",
                     .rules = std::string(embedded_file("docs/games/xiangqi.md")),
                     .load = load_xiangqi,
                     .trained_weights = embedded_file("weights/xiangqi.toml"),
                     .trained_networks = shipped_networks("xiangqi"),
                     .record_conventions = xiangqi::record_conventions(),
                     .engine_conventions = xiangqi::engine_conventions()});
}

}  // namespace ludolab
