#include <fmt/core.h>

#include "ludolab/cli/match.hpp"
#include "ludolab/selfplay/log/run_record.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::cli {
namespace {

struct SelfPlay : MatchArgs {
  Flags flags() {
    return match_flags("plays every seat (default: auto); see 'ludolab agents'",
                       "how many to play (default: 100)", {explore_flag(settings.explore)});
  }

  void run(const Context& context) {
    if (agents.size() > 1) {
      throw InputError(fmt::format("selfplay takes one --agent, not {}; 'tournament' takes several",
                                   agents.size()));
    }
    agents.resize(1, "auto");
    play(context, {.kind = std::string(kSelfPlayRun)});
  }
};

}  // namespace

Command selfplay_command() {
  return make_command<SelfPlay>("selfplay", "Log games of an agent against itself, to tune from",
                                "selfplay othello --agent alphabeta:depth=2 --games 200");
}

}  // namespace ludolab::cli
