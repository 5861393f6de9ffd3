#include <algorithm>

#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/catalog/solver.hpp"
#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/machine.hpp"
#include "ludolab/engines/host.hpp"
#include "ludolab/engines/protocol.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

/// The search's own settings, with their present values. Limits come with each request instead.
std::vector<Option> settable_options(const Registry& registry, const Spec& agent) {
  const std::vector<AgentKind> kinds = agent_kinds(registry);
  std::vector<Option> options;
  for (const auto& [name, value] : agent.settings) {
    const Option& option = find_option(
        std::ranges::find(kinds, agent.name, &AgentKind::name)->options, name, agent.name);
    if (option.fallback()) {
      options.push_back(option.with_default(value));
    }
  }
  return options;
}

/// The game must outlive it.
std::function<Solution(const Line&, const SolveSettings&)> exact_solver(const LoadedGame& game) {
  if (!game.score_solver) {
    return {};
  }
  return [&game](const Line& line, const SolveSettings& settings) {
    return solve(game, kScoreGoal, line, settings);
  };
}

struct Engine {
  std::string game;
  std::string protocol;
  std::string agent = "auto";
  std::optional<std::uint64_t> seed;

  Flags flags() {
    return {game_flag(game),
            required(choice_flag(
                "--protocol", names_of(engines::protocols()), protocol,
                "uci, ucci or xboard for xiangqi; gtp or nboard for othello; ugi for all")),
            text_flag("--agent", "AGENT", agent, "(default: auto); its limits cap those asked for"),
            seed_flag(seed)};
  }

  void run(const Context& context) const {
    const LoadedGame loaded = context.registry.load_game(game);
    const engines::Protocol& spoken = *engines::find_protocol(protocol);
    spoken.check_suits(loaded.spec);
    if (context.json) {
      throw InputError("engine takes no --json, since its output is the protocol");
    }
    if (engines::find_protocol(Spec::parse(agent).name) != nullptr) {
      throw InputError(
          fmt::format("{} is another engine, not one of ludolab's agents", quote(agent)));
    }
    const Player first = make_player(context.registry, loaded, agent);
    const Spec resolved = Spec::parse(first.spec);
    const auto remake = [&](const std::vector<Spec::Setting>& settings) {
      Spec spec = resolved;
      for (const Spec::Setting& setting : settings) {
        spec.set(setting);
      }
      Player player = make_player(context.registry, loaded, spec.text());
      player.limits_are_default = first.limits_are_default;
      return player;
    };
    engines::Host host({loaded.rules, "ludolab", std::string(version()), seed_or_fresh(seed),
                        settable_options(context.registry, resolved), remake, loaded.features,
                        exact_solver(loaded)},
                       context.in, context.out);
    spoken.serve(host);
  }
};

}  // namespace

Command engine_command() {
  return make_command<Engine>("engine", "Play as an engine in another program's GUI or match",
                              "engine xiangqi --protocol uci --agent alphabeta:hash=64");
}

}  // namespace ludolab::cli
