#include <algorithm>

#include <fmt/core.h>

#include "ludolab/cli/match.hpp"
#include "ludolab/cli/sprt_args.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

constexpr std::size_t kMostAgents = 100;

std::string with_setting(std::string_view agent, const Spec::Setting& swept) {
  Spec spec = Spec::parse(agent);
  for (Spec::Setting& setting : spec.settings) {
    if (equal_ignoring_case(setting.name, "name")) {
      setting.value += fmt::format(":{}={}", swept.name, swept.value);
    }
  }
  spec.set(swept);
  return spec.text();
}

struct Tournament : MatchArgs {
  bool gauntlet = false;
  std::optional<std::string> sweep;
  SprtArgs sprt;

  Flags flags() {
    return match_flags(
        "two or more; see 'ludolab agents'",
        "in all, rounded up to whole rotations of the seats (default: 100, or no cap with --sprt)",
        joined({{switch_flag("--gauntlet", gauntlet, "the first agent plays each of the others"),
                 text_flag("--sweep", "OPTION=A,B,...", sweep,
                           "enter the first agent once for each value"),
                 anchor_flag(anchor, "the last agent, at 0"),
                 text_flag("--sprt", "ELO0,ELO1", sprt.bounds,
                           "play until the first agent's lead is shown to be one of these")},
                sprt.flags()}));
  }

  /// Replaces the first agent with one for each value.
  void enter_sweep(RunRecord& run) {
    const std::size_t equals = sweep->find('=');
    if (equals == std::string::npos || agents.empty()) {
      throw InputError(fmt::format(
          "--sweep {} needs an --agent, and the form OPTION=A,B,..., as in playouts=100,1000",
          quote(*sweep)));
    }
    run.sweep = trim(std::string_view(*sweep).substr(0, equals));
    const std::string first = agents.front();
    agents.erase(agents.begin());
    for (const std::string_view value : split(std::string_view(*sweep).substr(equals + 1), ',')) {
      agents.insert(agents.begin() + run.swept++,
                    with_setting(first, {run.sweep, std::string(trim(value))}));
    }
  }

  void run(const Context& context) {
    RunRecord run{.kind = std::string(kTournamentRun), .sprt = sprt.test()};
    if (sweep) {
      enter_sweep(run);
    }
    if (agents.size() < 2 || agents.size() > kMostAgents) {
      throw InputError(fmt::format("a tournament takes 2 to {} agents, each after --agent, not {}",
                                   kMostAgents, agents.size()));
    }
    if (run.sprt && agents.size() != 2) {
      throw InputError(fmt::format("--sprt compares two agents, not {}", agents.size()));
    }
    settings.challengers = gauntlet ? std::max(run.swept, 1) : 0;
    if (settings.challengers == std::ssize(agents)) {
      throw InputError("--gauntlet needs an --agent besides those of the sweep");
    }
    play(context, run);
  }
};

}  // namespace

Command tournament_command() {
  return make_command<Tournament>(
      "tournament", "Play agents against each other, and rate them",
      "tournament othello --agent alphabeta:depth=4 --agent mcts:playouts=500 --games 20");
}

}  // namespace ludolab::cli
