#include <fmt/core.h>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/json.hpp"

namespace ludolab::cli {
namespace {

struct Rules {
  std::string game;

  Flags flags() { return {game_flag(game)}; }

  void run(const Context& context) const {
    const LoadedGame loaded = context.registry.load_game(game);
    const std::string& rules = context.registry.game_kind(game).rules;
    if (context.json) {
      print_json(context.out,
                 {{"game", loaded.spec}, {"spec", loaded.full_spec}, {"rules", rules}});
    } else {
      context.out << fmt::format("{}\n## The start of {}\n\n{}", rules, loaded.full_spec,
                                 loaded.rules->diagram(loaded.rules->start()));
    }
  }
};

}  // namespace

Command rules_command() {
  return make_command<Rules>("rules", "Print a game's rules and notation", "rules tab:rows=3");
}

}  // namespace ludolab::cli
