#include <fmt/core.h>

#include "ludolab/cli/match.hpp"
#include "ludolab/core/error.hpp"
#include "ludolab/selfplay/run_record.hpp"

namespace ludolab::cli {
namespace {

constexpr std::size_t kMostAgents = 100;

struct Tournament : MatchArgs {
  Flags flags() {
    return match_flags("two or more; the last is rated 0; see 'ludolab agents'",
                       "in all, rounded up to whole rotations of the seats (default: 100)");
  }

  void run(const Context& context) const {
    if (agents.size() < 2 || agents.size() > kMostAgents) {
      throw InputError(fmt::format("a tournament takes 2 to {} agents, each after --agent, not {}",
                                   kMostAgents, agents.size()));
    }
    play(context, kTournamentRun);
  }
};

}  // namespace

Command tournament_command() {
  return make_command<Tournament>(
      "tournament", "Play agents against each other, and rate them",
      "tournament othello --agent alphabeta:depth=4 --agent mcts:playouts=500 --games 20");
}

}  // namespace ludolab::cli
