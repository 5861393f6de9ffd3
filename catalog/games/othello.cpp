#include "ludolab/core/games/othello/othello.hpp"

#include "ludolab/catalog/assemble.hpp"
#include "ludolab/catalog/embedded.hpp"
#include "ludolab/catalog/games/families.hpp"
#include "ludolab/catalog/games/shipped_networks.hpp"
#include "ludolab/engines/games/othello/conventions.hpp"
#include "ludolab/eval/games/othello/features.hpp"
#include "ludolab/records/games/othello/conventions.hpp"
#include "ludolab/rl/games/schemes.hpp"
#include "ludolab/search/games/othello/solver.hpp"

namespace ludolab {
namespace {

LoadedGame load_othello(Options& /*options*/) {
  LoadedGame game = assemble<othello::Features>(
      othello::Othello(),
      {.strongest = "alphabeta:probcut=0,mpc=0.18,mpc_growth=2,mpc_static=1.3,lmr=0.8,lmr_root=1,"
                    "deeper=true,eval_cache=true,solve=14,solve_early=4",
       .search_defaults = {"alphabeta:fastest_first=true", "mcts:batch=16"},
       .opening_plies = 8,
       .network = {.most_units = 128}});
  game.board_size = 8;
  game.kernels.endgame_solver = othello::make_endgame_solver;
  game.score_solver = othello::solve_endgame;
  game.oracle = {[](const AnyState& state) {
                   return othello::final_lead(state.as<othello::Othello::State>());
                 },
                 [](const AnyState& state, AnyEvaluator& evaluator) {
                   return othello::solved_lead(state.as<othello::Othello::State>(), evaluator);
                 }};
  game.goals = {othello::corner_goal()};
  game.scheme = [](const AnyGame& /*rules*/) { return rl::othello_scheme(); };
  game.mechanisms = {"square-board", "placement", "flipping", "scoring"};
  return game;
}

}  // namespace

void add_othello(Registry& registry) {
  registry.add_game({.name = "othello",
                     .summary = "flip discs by outflanking them, on 8x8 cells",
                     .rules = std::string(embedded_file("docs/games/othello.md")),
                     .load = load_othello,
                     .trained_weights = embedded_file("weights/othello.toml"),
                     .trained_networks = shipped_networks("othello"),
                     .record_conventions = othello::record_conventions(),
                     .engine_conventions = othello::engine_conventions()});
}

}  // namespace ludolab
