#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/console.hpp"
#include "ludolab/cli/workflow_output.hpp"

namespace ludolab::cli {
namespace {

struct Study {
  StudyConfig config;

  Flags flags() {
    return {
        game_flag(config.game),
        list_flag("--vary", "OPTION=A,B,...", config.axes, "study each value; several make a grid"),
        number_flag(setting::kStudyGames, config.games,
                    fmt::format("games of self-play in each variant (default: {})", config.games)),
        text_flag("--agent", "AGENT", config.agent,
                  fmt::format("the agent for every seat (default: {})", config.agent)),
        text_flag("--rival", "AGENT", config.rival,
                  "a stronger agent (default: one more ply, or four times the search limit)"),
        number_flag(setting::kRivalGames, config.rival_games,
                    "games of the rival against the agent (default: half of --games)"),
        opening_plies_flag(config.opening_plies),
        log_flag(config.log),
        restart_flag(config.restart),
        seed_flag(config.seed),
        threads_flag(config.threads, "games to play at once (default: all cores)")};
  }

  void check_flags() const { config.check(); }

  [[nodiscard]] StudyConfig job_config() const { return config; }

  void run(const Context& context) const {
    Console console(context);
    print_result(context, run_study(config, console.runtime()));
  }
};

}  // namespace

Command study_command() {
  return make_command<Study>(
      "study", "Measure a game or its variants: fairness, length, lead changes and skill",
      "study halma:size=6,pieces=6 --vary jump=short,free --games 20 --agent auto:nodes=200");
}

}  // namespace ludolab::cli
