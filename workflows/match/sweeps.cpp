#include "ludolab/workflows/match/sweeps.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/workflows/match/grid.hpp"

namespace ludolab {
namespace {

bool is_the_name(const Spec::Setting& setting) { return equal_ignoring_case(setting.name, "name"); }

/// The agent's `name` or, without one, its kind.
std::string short_name(const Spec& agent) {
  const auto named = std::ranges::find_if(agent.settings, is_the_name);
  return named != agent.settings.end() ? named->value : agent.name;
}

/// Returns the places of the agents that a sweep applies to.
std::set<std::size_t> agents_of(const MatchConfig::Sweep& sweep, std::span<const Spec> agents) {
  std::set<std::size_t> chosen;
  for (const std::string& word :
       sweep.agents.empty() ? std::vector<std::string>{"1"} : sweep.agents) {
    bool is_found = false;
    for (std::size_t place = 0; place < agents.size(); ++place) {
      if (word == "all" || word == std::to_string(place + 1) || word == agents[place].name ||
          word == short_name(agents[place])) {
        is_found = true;
        chosen.insert(place);
      }
    }
    if (!is_found) {
      throw InputError(fmt::format(
          "--sweep has no agent {}; it takes 'all', or an --agent's name, kind or place from 1",
          quote(word)));
    }
  }
  return chosen;
}

std::string spec_at(Spec agent, const GridPoint& point) {
  for (Spec::Setting& setting : agent.settings) {
    if (is_the_name(setting)) {
      setting.value += Spec{"", point}.text();
    }
  }
  for (const Spec::Setting& setting : point) {
    agent.set(setting);
  }
  return agent.text();
}

/// Names an agent by its short name or, if another agent has that too, by its spec and its place.
std::string curve_name(std::span<const Spec> agents, std::size_t place) {
  if (std::string name = short_name(agents[place]);
      std::ranges::count(agents, name, short_name) == 1) {
    return name;
  }
  const std::string spec = agents[place].text();
  return std::ranges::count(agents, spec, &Spec::text) == 1 ? spec
                                                            : fmt::format("{}#{}", spec, place + 1);
}

/// The players of the swept agents at the head of the list, if others follow them, or else those of
/// the first agent.
int challengers_of(const RunRecord& run, int players) {
  int leading = 0;
  for (const SweptAgent& agent : run.swept_agents) {
    leading += agent.first == leading ? agent.players : 0;
  }
  if (leading == 0) {
    return 1;
  }
  return leading < players ? leading : run.swept_agents.front().players;
}

/// The places of the agents whose kinds declare an option.
std::set<std::size_t> agents_with(std::string_view option, std::span<const Spec> agents,
                                  const Registry& registry) {
  const std::vector<AgentKind> kinds = agent_kinds(registry);
  std::set<std::size_t> places;
  for (std::size_t place = 0; place < agents.size(); ++place) {
    const auto kind = std::ranges::find(kinds, agents[place].name, &AgentKind::name);
    if (kind != kinds.end() &&
        std::ranges::count(kind->options, lowercase(option), &Option::name) > 0) {
      places.insert(place);
    }
  }
  return places;
}

}  // namespace

std::string misplaced_option(const MatchConfig& config, const Registry& registry) {
  std::vector<Spec> agents;
  std::ranges::transform(config.agents, std::back_inserter(agents), Spec::parse);
  const auto is_the_games = [&](const std::string& option) {
    return lowercase(option) == "game" ||
           sets_option(registry.load_game(config.game).title(), option);
  };
  const auto use_sweep = [&](std::size_t place, const GridAxis& axis) {
    const std::string name = short_name(agents[place]);
    return fmt::format("it is an option of {}, so use --sweep {}:{}={}", name,
                       curve_name(agents, place) == name ? name : std::to_string(place + 1),
                       axis.option, join(axis.values, ","));
  };
  for (const MatchConfig::Sweep& sweep : config.sweeps) {
    const std::set<std::size_t> owners = agents_with(sweep.option, agents, registry);
    if (std::ranges::includes(owners, agents_of(sweep, agents))) {
      continue;
    }
    if (!owners.empty()) {
      return printable(use_sweep(*owners.begin(), {sweep.option, sweep.values}));
    }
    if (is_the_games(sweep.option)) {
      return printable(fmt::format("it is an option of the game, so use --vary {}={}", sweep.option,
                                   join(sweep.values, ",")));
    }
  }
  for (const std::string& text : config.vary) {
    const GridAxis axis = parse_axis("--vary", text);
    if (const std::set<std::size_t> owners = agents_with(axis.option, agents, registry);
        !owners.empty() && !is_the_games(axis.option)) {
      return printable(use_sweep(*owners.begin(), axis));
    }
  }
  return "";
}

MatchConfig::Sweep parse_sweep(std::string_view text) {
  // The name of an engine's option may have a colon.
  const std::size_t colon = text.substr(0, text.find('=')).find(':');
  const bool names_agents =
      colon != std::string_view::npos && !lowercase(trim(text)).starts_with("option.");
  GridAxis axis = parse_axis("--sweep", names_agents ? text.substr(colon + 1) : text);
  MatchConfig::Sweep sweep{std::move(axis.option), std::move(axis.values)};
  if (names_agents) {
    for (const std::string_view agent : split(text.substr(0, colon), ',')) {
      sweep.agents.emplace_back(trim(agent));
    }
  }
  return sweep;
}

std::vector<std::string> enter_agents(const MatchConfig& config, RunRecord& run) {
  constexpr std::size_t kMostAgents = 100;
  std::vector<Spec> agents;
  std::ranges::transform(config.agents, std::back_inserter(agents), Spec::parse);
  if (agents.empty() && !config.sweeps.empty()) {
    throw InputError("--sweep needs an --agent");
  }
  std::vector<std::vector<GridAxis>> axes(agents.size());
  for (const MatchConfig::Sweep& sweep : config.sweeps) {
    for (const std::size_t place : agents_of(sweep, agents)) {
      axes[place].push_back({sweep.option, sweep.values});
    }
  }

  std::vector<std::string> specs;
  for (std::size_t place = 0; place < agents.size(); ++place) {
    if (axes[place].empty()) {
      specs.push_back(config.agents[place]);
      continue;
    }
    const std::vector<GridPoint> grid = grid_of("--sweep", axes[place]);
    run.swept_agents.push_back({curve_name(agents, place), static_cast<int>(specs.size()),
                                static_cast<int>(grid.size()), names_of(grid.front())});
    for (const GridPoint& point : grid) {
      specs.push_back(spec_at(agents[place], point));
    }
  }
  if (specs.size() < 2 || specs.size() > kMostAgents) {
    throw InputError(fmt::format("a tournament takes 2 to {} agents, each after --agent, not {}",
                                 kMostAgents, specs.size()));
  }
  run.settings.challengers =
      config.gauntlet ? challengers_of(run, static_cast<int>(specs.size())) : 0;
  if (run.settings.challengers == std::ssize(specs)) {
    throw InputError("--gauntlet needs an --agent besides those of the sweep");
  }
  return specs;
}

}  // namespace ludolab
