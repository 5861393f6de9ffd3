#include "ludolab/cli/recipe.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/cli/dispatch.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text_file.hpp"
#include "ludolab/util/toml_file.hpp"

namespace ludolab::cli {
namespace {

constexpr int kRecipeVersion = 1;
constexpr std::size_t kLargestRecipe = 1 << 20;
constexpr std::size_t kMostSteps = 1000;

Command command_of(const toml::table& step, const Registry& registry) {
  std::vector<Command> commands = all_commands(registry);
  std::erase_if(commands, [](const Command& command) {
    return command.name == "experiment" || command.name == "engine" || command.name == "play";
  });
  const std::string name = step["command"].value_or("");
  const auto found = std::ranges::find(commands, name, &Command::name);
  if (found == commands.end()) {
    throw InputError(fmt::format("a step cannot have the command {}; {}", quote(name),
                                 suggest(name, names_of(commands))));
  }
  return *found;
}

/// Turns a step's keys into flags and positional arguments, leaving out the game.
std::vector<std::string> arguments_of(const toml::table& step, const Command& command) {
  std::vector<std::string> args;
  for (const auto& [name, node] : step) {
    const std::string key(name.str());
    if (key == "command" || key == "game") {
      continue;
    }
    if (key == "json" || key == "help") {
      throw InputError(fmt::format("{} is not a key for a step", quote(key)));
    }
    const auto is_the_key = [&](const Flag& flag) { return lowercase(flag.name) == key; };
    if (std::ranges::any_of(command.flags, is_the_key)) {
      args.insert(args.begin(), word_of(key, node));
    } else if (!node.is_boolean()) {
      for (const std::string& word : words_of(key, node)) {
        args.push_back(fmt::format("--{}={}", key, word));
      }
    } else if (node.value_or(false)) {
      args.push_back("--" + key);
    } else if (std::ranges::count(command.flags, "--" + key, &Flag::name) == 0) {
      throw InputError(fmt::format("{} has no flag {}", command.name, quote("--" + key)));
    }
  }
  return args;
}

/// Checks a step's built-in agents with placeholder weights, since earlier steps have not yet
/// written their files. It starts no engine.
void check_agents(const toml::table& step, const Registry& registry, const LoadedGame& game) {
  const Weights stand_in = game.weights("untuned");
  const toml::node* const agents = step.get("agent");
  for (const std::string& agent :
       agents != nullptr ? words_of("agent", *agents) : std::vector<std::string>()) {
    if (!is_engine_spec(registry, agent)) {
      make_player(registry, game, agent, {.weights = &stand_in});
    }
  }
}

void add_step(Recipe& recipe, int number, const toml::table& step, const Context& context,
              const std::map<std::string, std::string>& common) {
  const Command command = command_of(step, context.registry);
  std::vector<std::string> rest = arguments_of(step, command);
  for (const auto& [flag, value] : common) {
    if (std::ranges::count(command.flags, flag, &Flag::name) > 0 &&
        !step.contains(flag.substr(2))) {
      rest.push_back(fmt::format("{}={}", flag, value));
    }
  }
  const toml::node* const games = step.get("game");
  for (const std::string& game :
       games != nullptr ? words_of("game", *games) : std::vector<std::string>(1)) {
    const std::vector<std::string_view> name = split_words(command.name);
    std::vector<std::string> args(name.begin(), name.end());
    if (games != nullptr) {
      check_agents(step, context.registry, context.registry.load_game(game));
      args.push_back(game);
    }
    args.insert(args.end(), rest.begin(), rest.end());
    check_arguments(command_of(step, context.registry), args, context);
    recipe.steps.push_back({number, args});
    if (recipe.steps.size() > kMostSteps) {
      throw InputError(fmt::format("it has more than the limit of {} steps", kMostSteps));
    }
  }
}

}  // namespace

Recipe Recipe::read(const std::filesystem::path& path, const Context& context,
                    const std::map<std::string, std::string>& common) {
  const std::string text = read_text_file(path, kLargestRecipe);
  return with_context("experiment " + quote(path.string()), [&] {
    const std::vector<std::string> keys = {"title", "step"};
    const toml::table file = parse_toml(text, "ludolab-experiment", kRecipeVersion, keys);
    const toml::array* const list = file["step"].as_array();
    if (list == nullptr || !list->is_array_of_tables()) {
      throw InputError("it has no [[step]]");
    }
    Recipe recipe{printable(file["title"].value_or(""))};
    for (int number = 0; const toml::node& step : *list) {
      with_context(at_line(step.source(), fmt::format("step {}", ++number)),
                   [&] { add_step(recipe, number, *step.as_table(), context, common); });
    }
    return recipe;
  });
}

}  // namespace ludolab::cli
