#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/console.hpp"
#include "ludolab/cli/match_flags.hpp"
#include "ludolab/cli/workflow_output.hpp"

namespace ludolab::cli {
namespace {

struct SelfPlay : MatchFlags {
  Flags flags() {
    return match_flags("the agent for every seat (default: auto); see 'ludolab agents'",
                       "games to play (default: 100)", {explore_flag(config.explore)});
  }

  void run(const Context& context) const {
    Console console(context);
    print_result(context, run_selfplay(match_config(), console.runtime()));
  }
};

}  // namespace

Command selfplay_command() {
  return make_command<SelfPlay>("selfplay", "Log games of an agent against itself, to tune from",
                                "selfplay othello --agent alphabeta:depth=2 --games 200");
}

}  // namespace ludolab::cli
