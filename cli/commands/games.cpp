#include <fmt/core.h>

#include "ludolab/cli/command.hpp"
#include "ludolab/cli/option_help.hpp"

namespace ludolab::cli {
namespace {

struct Games {
  static Flags flags() { return {}; }

  static void run(const Context& context) {
    Json list = Json::array();
    std::string text;
    for (const GameKind& game : context.registry.games()) {
      list.push_back({{"name", game.name},
                      {"summary", game.summary},
                      {"players", context.registry.load_game(game.name).rules->seats()},
                      {"options", options_json(game.options)}});
      text += options_text(fmt::format("{}: {}", game.name, game.summary), game.options) + '\n';
    }
    if (context.json) {
      print_json(context.out, {{"games", list}});
    } else {
      context.out << text
                  << "Write a game as NAME[:option=value,...], as in tab:columns=7,pool=true,\n"
                     "or as a rule file: 'ludolab rules halma --toml' writes one to start from\n";
    }
  }
};

}  // namespace

Command games_command() {
  return make_command<Games>("games", "List the games and their options", "games --json");
}

}  // namespace ludolab::cli
