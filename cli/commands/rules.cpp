#include <fmt/core.h>

#include "ludolab/catalog/game_source.hpp"
#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/core/rules/rule_file.hpp"

namespace ludolab::cli {
namespace {

std::string as_rule_file(const LoadedGame& game) {
  if (game.is_composed) {
    return game.full_spec;
  }
  if (game.composed_rules) {
    // Under a name of its own, a changed copy cannot be taken for the built-in game.
    std::string text = game.composed_rules->text;
    constexpr std::string_view kName = "\nname = \"";
    return text.insert(text.find(kName) + kName.size(), "my-");
  }
  const Spec spec = Spec::parse(game.full_spec);
  return game.race_rules ? race::rule_file_text({"my-" + spec.name, game.summary, *game.race_rules})
                         : race::rule_file_text(spec);
}

/// Returns the game's rules page, which covers all variants, with this variant's changed options.
std::string page_with_changes(const GameKind& kind, const LoadedGame& game) {
  std::string changes;
  for (const auto& [name, value] : Spec::parse(game.spec).settings) {
    changes += fmt::format("- `{}` is {}: {}.\n", name, value,
                           find_option(kind.options, name, kind.name).help());
  }
  return changes.empty() ? kind.rules
                         : fmt::format("{}\n## In this variant\n\n{}", kind.rules, changes);
}

struct PrintRules {
  std::string game;
  bool toml = false;

  Flags flags() {
    return {game_flag(game),
            switch_flag("--toml", toml,
                        "print a rule file: the full rules or, for a game in C++, its options")};
  }

  void run(const Context& context) const {
    const LoadedGame loaded = context.registry.load_game(game);
    const std::string rules =
        loaded.composed_rules ||
                (loaded.race_rules && GameSource::parse(game).kind != GameSource::Kind::kName)
            ? loaded.rules_in_english(loaded.spec)
            : page_with_changes(context.registry.game_kind(loaded.spec), loaded);
    if (context.json) {
      print_json(context.out, {{"game", loaded.spec},
                               {"spec", loaded.full_spec},
                               {"rules", rules},
                               {"rule_file", as_rule_file(loaded)}});
    } else if (toml) {
      context.out << as_rule_file(loaded);
    } else {
      context.out << fmt::format("{}\n## The start of {}\n\n{}", rules,
                                 Spec::parse(loaded.title()).brief().text(),
                                 loaded.rules->diagram(loaded.rules->start()));
    }
  }
};

}  // namespace

Command rules_command() {
  return make_command<PrintRules>("rules",
                                  "Print a game's rules and notation, or write them as a rule file",
                                  "rules tab:rows=3");
}

}  // namespace ludolab::cli
