#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/console.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/selfplay/batch_settings.hpp"
#include "ludolab/workflows/analysis/replay_move.hpp"

namespace ludolab::cli {
namespace {

std::string replay_text(const ReplayConfig& config, const ReplayResult& result) {
  const std::string& logged = result.logged.move;
  const std::string change =
      logged.empty() ? ", where the game was forfeited" : ", and not " + logged;
  std::string text =
      fmt::format("Game {}, ply {}: {} plays {}{}\n", config.game, config.ply, result.agent,
                  result.replayed.move, result.replayed.move == logged ? " again" : change);
  Table table("<<");
  table.add({"  position", result.position});
  for (const auto& [label, ply] :
       {std::pair("  in the game", &result.logged), {"  now", &result.replayed}}) {
    if (ply->score) {
      table.add({label, search_text(*ply)});
    }
  }
  text += table.text();
  if (result.earlier_differences > 0) {
    text +=
        fmt::format("It also chose otherwise in {} of its {} of that game.\n",
                    result.earlier_differences, count_of(result.earlier_searches, "earlier move"));
  }
  return text;
}

struct ReplayMove {
  ReplayConfig config;

  Flags flags() {
    return {log_flag(config.log),
            run_flag(config.run, "the run (default: the latest)"),
            required(number_flag("--game", {0, kMostGames}, config.game, "the game, from 0")),
            required(number_flag("--ply", {0, INT32_MAX}, config.ply,
                                 "how many plies came before the move")),
            text_flag("--agent", "AGENT", config.agent,
                      "ask this agent instead, such as a later version"),
            dialogue_flag(config.dialogue)};
  }

  void run(const Context& context) const {
    const ReplayResult result = replay_move(config, Console(context).runtime());
    if (!context.json) {
      context.out << replay_text(config, result);
      return;
    }
    const PlyRecord& now = result.replayed;
    print_json(context.out, {{"run", result.run},
                             {"game", config.game},
                             {"ply", config.ply},
                             {"agent", result.agent},
                             {"position", result.position},
                             {"move", or_null(result.logged.move)},
                             {"best", now.move},
                             {"score", or_null(now.score)},
                             {"depth", now.depth},
                             {"nodes", now.nodes},
                             {"pv", split_words(now.pv.empty() ? now.move : now.pv)},
                             {"earlier_differences", result.earlier_differences}});
  }
};

}  // namespace

Command replay_command() {
  return make_command<ReplayMove>("replay", "Ask an agent for one of its logged moves again",
                                  "replay --game 0 --ply 10");
}

}  // namespace ludolab::cli
