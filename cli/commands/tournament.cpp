#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/console.hpp"
#include "ludolab/cli/match_flags.hpp"
#include "ludolab/cli/sprt_args.hpp"
#include "ludolab/cli/workflow_output.hpp"
#include "ludolab/workflows/match/sweeps.hpp"

namespace ludolab::cli {
namespace {

struct Tournament : MatchFlags {
  std::vector<std::string> sweeps;
  SprtArgs sprt;

  Flags flags() {
    return match_flags(
        "two or more agents; see 'ludolab agents'",
        "total games, rounded up to whole rotations of the seats (default: 100, or no cap with "
        "--sprt)",
        joined(
            {{switch_flag("--gauntlet", config.gauntlet,
                          "the first agent plays each of the others"),
              repeated_flag("--sweep", "[AGENTS:]OPTION=A,B,...", sweeps,
                            "enter the first agent once for each value, or the AGENTS with these "
                            "names, kinds or places, or 'all'; several make a grid"),
              repeated_flag("--vary", "OPTION=A,B,...", config.vary,
                            "play the tournament for each value of a game's option, or of 'game'; "
                            "several make a grid"),
              anchor_flag(config.anchor, "the last agent, at 0"),
              text_flag("--sprt", "ELO0,ELO1", sprt.bounds,
                        "play until an SPRT accepts one of these as the first agent's lead")},
             sprt.flags()}));
  }

  void run(const Context& context) {
    config.sprt = sprt.test();
    for (const std::string& sweep : sweeps) {
      config.sweeps.push_back(parse_sweep(sweep));
    }
    Console console(context);
    print_result(context, run_tournament(match_config(), console.runtime()));
  }
};

}  // namespace

Command tournament_command() {
  return make_command<Tournament>(
      "tournament", "Play agents against each other, and rate them",
      "tournament othello --agent alphabeta:depth=4 --agent mcts:playouts=500 --games 20");
}

}  // namespace ludolab::cli
