#include "ludolab/catalog/players.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "ludolab/core/error.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/core/text.hpp"

namespace ludolab {
namespace {

constexpr std::string_view kAuto = "auto";

/// For an agent that is given no limit. Nodes rather than time, so that a seed repeats its games.
constexpr std::string_view kDefaultNodes = "100000";
constexpr std::string_view kDefaultTime = "50ms";

AgentKind kind_of(const SearchInfo& search) {
  AgentKind kind{search.name, search.summary, search.options};
  if (search.evaluates) {
    kind.options.push_back(Option::text("weights", "default", "a file, 'default' or 'untuned'"));
  }
  kind.options.push_back(Option::text("name", {}, "what to call it in tables and logs"));
  return kind;
}

AgentKind auto_kind() {
  return kind_of({.name = std::string(kAuto),
                  .summary = "the strongest built-in agent for the game",
                  .options = {nodes_option(), time_option()}});
}

Options options_from(const AgentKind& kind, const Spec& spec) {
  Options options(kind.name, kind.options);
  for (const auto& [name, value] : spec.settings) {
    options.set(name, value);
  }
  return options;
}

const SearchKind& suitable_search(const Registry& registry, const LoadedGame& game,
                                  std::string_view name) {
  const auto search = std::ranges::find(registry.searches(), name, &SearchKind::name);
  if (search == registry.searches().end()) {
    throw InputError(fmt::format("there is no agent {}; {}", quote(name),
                                 suggest(name, names_of(agent_kinds(registry)))));
  }
  if (!search->suits(*game.rules)) {
    std::vector<std::string_view> suitable = {kAuto};
    for (const SearchKind& other : registry.searches()) {
      if (other.suits(*game.rules)) {
        suitable.push_back(other.name);
      }
    }
    throw InputError(fmt::format(
        "{} does not suit {}, which has {}; these do: {}", name, game.spec,
        game.rules->seats() > search->max_seats ? count_of(game.rules->seats(), "seat") : "chance",
        fmt::join(suitable, ", ")));
  }
  return *search;
}

void fill_in_defaults(Options& options, std::string_view search, const Presets& presets) {
  for (const std::string& text : presets.search_defaults) {
    // In a game that alphabeta suits, expectimax is the same search.
    if (const Spec preset = Spec::parse(text);
        preset.name == search || (preset.name == "alphabeta" && search == "expectimax")) {
      for (const auto& [name, value] : preset.settings) {
        options.set_default(name, value);
      }
    }
  }
  for (const auto& [name, value] : {std::pair("nodes", kDefaultNodes), {"time", kDefaultTime}}) {
    if (!Limits::from(options).any() &&
        std::ranges::count(options.declared(), name, &Option::name) > 0) {
      options.set_default(name, value);
    }
  }
}

}  // namespace

std::vector<AgentKind> agent_kinds(const Registry& registry) {
  std::vector<AgentKind> kinds = {auto_kind()};
  for (const SearchKind& search : registry.searches()) {
    kinds.push_back(kind_of(search));
  }
  return kinds;
}

Player make_player(const Registry& registry, const LoadedGame& game, std::string_view spec) {
  Spec parsed = Spec::parse(spec);
  if (parsed.name == kAuto) {
    // Only for its checks: `auto` takes the same few options in every game.
    options_from(auto_kind(), parsed);
    const Spec strongest = Spec::parse(game.presets.strongest);
    parsed.name = strongest.name;
    parsed.settings.insert(parsed.settings.end(), strongest.settings.begin(),
                           strongest.settings.end());
  }
  const SearchKind& search = suitable_search(registry, game, parsed.name);
  Options options = options_from(kind_of(search), parsed);
  fill_in_defaults(options, search.name, game.presets);

  Player player;
  player.name = options.has("name") ? options.text("name") : trim(spec);
  player.spec = options.full_spec();
  player.limits = Limits::from(options);
  const Weights weights = game.weights(search.evaluates ? options.text("weights") : "untuned");
  if (search.evaluates) {
    player.weights_hash = game.weights_format().fingerprint(weights);
    player.weights_text = game.weights_format().text(weights);
  }
  player.make_agent = [game, search, options, weights] {
    const auto compiled = game.compiled_searches.find(search.name);
    return compiled != game.compiled_searches.end()
               ? compiled->second(options, weights.values)
               : search.make_erased(game, options, weights.values);
  };
  // A search may refuse its options only when it sees the game. Find out before a run begins.
  player.make_agent();
  return player;
}

std::vector<Player> make_players(const Registry& registry, const LoadedGame& game,
                                 std::span<const std::string> specs) {
  std::vector<Player> players;
  for (const std::string& spec : specs) {
    players.push_back(make_player(registry, game, spec));
  }
  const std::vector<std::string> given = names_of(players);
  std::set<std::string> taken(given.begin(), given.end());
  for (Player& player : players) {
    const std::string stem = player.name;
    if (std::ranges::count(given, stem) > 1) {
      for (int number = 1; !taken.insert(player.name).second; ++number) {
        player.name = fmt::format("{}#{}", stem, number);
      }
    }
  }
  return players;
}

}  // namespace ludolab
