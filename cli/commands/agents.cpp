#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/cli/command.hpp"
#include "ludolab/cli/option_help.hpp"
#include "ludolab/util/join.hpp"

namespace ludolab::cli {
namespace {

/// Lists, for each game, the agent that `auto` stands for and the game's own search defaults.
std::string presets_text(const Registry& registry) {
  std::string text = "By game, with its default options:\n";
  for (const GameKind& game : registry.games()) {
    Presets presets = registry.load_game(game.name).presets;
    presets.search_defaults.insert(presets.search_defaults.begin(), "auto is " + presets.strongest);
    text += fmt::format("  {}: {}\n", game.name, join(presets.search_defaults, "; "));
  }
  return text;
}

struct Agents {
  static Flags flags() { return {}; }

  static void run(const Context& context) {
    Json list = Json::array();
    std::string text;
    for (const AgentKind& agent : agent_kinds(context.registry)) {
      list.push_back({{"name", agent.name},
                      {"summary", agent.summary},
                      {"options", options_json(agent.options)}});
      text += options_text(fmt::format("{}: {}", agent.name, agent.summary), agent.options) + '\n';
    }
    if (context.json) {
      print_json(context.out, {{"agents", list}});
    } else {
      context.out << text << presets_text(context.registry)
                  << "\nWrite an agent as KIND[:option=value,...], as in mcts:time=50ms,c=1.4\n";
    }
  }
};

}  // namespace

Command agents_command() {
  return make_command<Agents>("agents", "List the agents and their options", "agents --json");
}

}  // namespace ludolab::cli
