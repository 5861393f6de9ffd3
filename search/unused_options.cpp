#include "ludolab/search/unused_options.hpp"

#include "ludolab/core/any_game.hpp"
#include "ludolab/search/alphabeta/selectivity.hpp"

namespace ludolab {

std::vector<UnusedOption> unused_minimax_options(const Options& options, const AnyGame& game) {
  std::vector<UnusedOption> unused;
  if (const std::string& model = options.text("model"); model == "maxn" || model == "race") {
    const std::string reason = "only model=paranoid and model=brs use it, not model=" + model;
    for (const char* name : {"threads", "rivalry", "history", "aspiration"}) {
      unused.push_back({name, reason});
    }
    for (const Option& option : Selectivity::options()) {
      unused.push_back({option.name(), reason});
    }
  }
  if (!game.skips_turns()) {
    unused.push_back({"null_move", "the game has no null move"});
  }
  if (!game.has_captures()) {
    unused.push_back({"checks", "the game has no checks"});
  }
  if (!game.has_chance() && options.has("prune") && options.text("prune") != "none") {
    unused.push_back({"prune", "the game has no chance"});
  }
  return unused;
}

std::vector<UnusedOption> unused_mcts_options(const Options& options, const AnyGame& game) {
  std::vector<UnusedOption> unused;
  if (options.text("rollout") == "full" && options.real("puct") == 0) {
    unused.push_back({"weights", "with rollout=full it evaluates nothing; set rollout or puct"});
  }
  if (game.has_secrets()) {
    unused.push_back({"batch", "information-set MCTS plays out one leaf at a time"});
  }
  return unused;
}

}  // namespace ludolab
