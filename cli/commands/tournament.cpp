#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/console.hpp"
#include "ludolab/cli/match_flags.hpp"
#include "ludolab/cli/sprt_args.hpp"
#include "ludolab/cli/workflow_output.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

struct Tournament : MatchFlags {
  std::optional<std::string> sweep;
  SprtArgs sprt;

  Flags flags() {
    return match_flags(
        "two or more agents; see 'ludolab agents'",
        "total games, rounded up to whole rotations of the seats (default: 100, or no cap with "
        "--sprt)",
        joined({{switch_flag("--gauntlet", config.gauntlet,
                             "the first agent plays each of the others"),
                 text_flag("--sweep", "OPTION=A,B,...", sweep,
                           "enter the first agent once for each value"),
                 anchor_flag(config.anchor, "the last agent, at 0"),
                 text_flag("--sprt", "ELO0,ELO1", sprt.bounds,
                           "play until an SPRT accepts one of these as the first agent's lead")},
                sprt.flags()}));
  }

  [[nodiscard]] MatchConfig::Sweep parse_sweep(std::string_view text) const {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos || config.agents.empty()) {
      throw InputError(fmt::format(
          "--sweep {} needs an --agent, and the form OPTION=A,B,..., as in playouts=100,1000",
          quote(text)));
    }
    MatchConfig::Sweep parsed{std::string(trim(text.substr(0, equals)))};
    for (const std::string_view value : split(text.substr(equals + 1), ',')) {
      parsed.values.emplace_back(trim(value));
    }
    return parsed;
  }

  void run(const Context& context) {
    config.sprt = sprt.test();
    if (sweep) {
      config.sweep = parse_sweep(*sweep);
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
