#include <algorithm>

#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/catalog/solver.hpp"
#include "ludolab/cli/arguments.hpp"
#include "ludolab/engines/server.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/machine.hpp"

namespace ludolab::cli {
namespace {

/// Returns the search's options with their current values. Limits are left out, since they come
/// with each request.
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

/// The result refers to the game, which must outlive it.
std::function<Solution(const Line&, const SolveSettings&)> exact_solver(const LoadedGame& game) {
  if (!game.score_solver) {
    return {};
  }
  return [&game](const Line& line, const SolveSettings& settings) {
    return solve(game, kScoreGoal, line, settings);
  };
}

/// Groups the protocols by their games, as in "gtp or nboard for othello; ugi for all".
std::string protocols_help(std::span<const engines::RegisteredProtocol> protocols) {
  std::vector<std::string> groups;
  std::vector<std::string> names;
  for (std::size_t index = 0; index < protocols.size(); ++index) {
    const std::vector<std::string>& games = protocols[index].games;
    names.emplace_back(protocols[index].name);
    if (index + 1 == protocols.size() || protocols[index + 1].games != games) {
      groups.push_back(
          fmt::format("{} for {}", list_of(names, "or"), games.empty() ? "all" : list_of(games)));
      names.clear();
    }
  }
  return join(groups, "; ");
}

struct Engine {
  const Registry& registry;
  std::string game;
  std::string protocol;
  std::string agent = "auto";
  std::optional<std::uint64_t> seed;

  Flags flags() {
    return {game_flag(game),
            required(choice_flag("--protocol", names_of(registry.protocols()), protocol,
                                 protocols_help(registry.protocols()))),
            text_flag("--agent", "AGENT", agent,
                      "the agent that plays (default: auto); its limits cap the GUI's"),
            seed_flag(seed)};
  }

  void run(const Context& context) const {
    const LoadedGame loaded = registry.load_game(game);
    const engines::RegisteredProtocol& spoken = *registry.find_protocol(protocol);
    const engines::GameBinding binding = registry.engine_binding(loaded, spoken);
    if (context.json) {
      throw InputError("engine takes no --json, since its output is the protocol");
    }
    if (is_engine_spec(registry, agent)) {
      throw InputError(
          fmt::format("{} is another engine, not one of ludolab's agents", quote(agent)));
    }
    const Player first = make_player(registry, loaded, agent);
    const Spec resolved = Spec::parse(first.spec);
    const auto remake = [&](const std::vector<Spec::Setting>& settings) {
      Spec spec = resolved;
      for (const Spec::Setting& setting : settings) {
        spec.set(setting);
      }
      Player player = make_player(registry, loaded, spec.text());
      player.limits_are_default = first.limits_are_default;
      return player;
    };
    engines::Server server(
        {binding, "ludolab", std::string(version()), seed_or_fresh(seed),
         settable_options(registry, resolved), remake, loaded.features, exact_solver(loaded)},
        context.in, context.out);
    spoken.serve(server);
  }
};

}  // namespace

Command engine_command(const Registry& registry) {
  return make_command<Engine>("engine", "Play as an engine in another program's GUI or match",
                              "engine xiangqi --protocol uci --agent alphabeta:hash=64", registry);
}

}  // namespace ludolab::cli
