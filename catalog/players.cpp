#include "ludolab/catalog/players.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include <fmt/core.h>

#include "ludolab/core/spec.hpp"
#include "ludolab/engines/engine_player.hpp"
#include "ludolab/search/threads.hpp"
#include "ludolab/selfplay/calibrated_agent.hpp"
#include "ludolab/selfplay/observation_filter.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/unicode.hpp"

namespace ludolab {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kAuto = "auto";
constexpr std::string_view kEngineOption = "option.";

/// An agent without a limit gets a node limit if it takes one, and otherwise a time limit. Only a
/// node limit makes its games reproducible from the seed.
constexpr std::string_view kDefaultNodes = "100000";
constexpr std::string_view kDefaultTime = "50ms";

AgentKind with_common_options(AgentKind kind) {
  kind.options.push_back(
      Option::text("tc", {}, "its own clock, as in 10+0.1 or 40/60, or 'inf' for none"));
  kind.options.push_back(Option::text("name", {}, "what to call it in tables and logs"));
  return kind;
}

AgentKind kind_of(const SearchInfo& search) {
  AgentKind kind{search.name, search.summary, search.options};
  if (search.evaluates) {
    kind.options.push_back(Option::text("weights", "default", std::string(kWeightsHelp)));
  }
  return with_common_options(kind);
}

AgentKind kind_of(const engines::RegisteredProtocol& protocol) {
  return with_common_options(
      {std::string(protocol.name),
       fmt::format("another program that speaks {}, for {}", protocol.title,
                   protocol.games.empty() ? "any game" : list_of(protocol.games)),
       {Option::text("cmd", {}, "its command, split into words; no shell runs"),
        Option::text("dir", {}, "its working folder"), depth_option(), nodes_option(),
        time_option(), Option::duration("timeout", "the longest wait for any answer"),
        Option::text(fmt::format("{}NAME", kEngineOption), {}, "sets the engine's option NAME")}});
}

AgentKind auto_kind() {
  return kind_of(
      {.name = std::string(kAuto),
       .summary = "the strongest built-in agent for the game",
       .options = {nodes_option(), time_option(), threads_option(),
                   Option::text("hash", {}, "megabytes of transposition table or tree")}});
}

Options options_from(const AgentKind& kind, const Spec& spec, const PlayerSetup& setup) {
  Options options(kind.name, kind.options);
  for (const auto& [name, value] : spec.settings) {
    options.set(name, value);
  }
  if (setup.tc && *setup.tc != kNoClock) {
    TimeControl::parse(*setup.tc);
    options.set_default("tc", *setup.tc);
  }
  return options;
}

bool declares(const Options& options, std::string_view name) {
  return std::ranges::count(options.declared(), name, &Option::name) > 0;
}

const SearchKind& suitable_search(const Registry& registry, const LoadedGame& game,
                                  std::string_view name) {
  const auto search = std::ranges::find(registry.searches(), name, &SearchKind::name);
  if (search == registry.searches().end() && name == kPythonAgent) {
    throw InputError(
        "a Python agent plays only from Python; give it to ludolab.tournament or ludolab.resume");
  }
  if (search == registry.searches().end()) {
    throw InputError(fmt::format("there is no agent {}; {}", quote(name),
                                 suggest(name, names_of(agent_kinds(registry)))));
  }
  if (!search->suits(*game.rules)) {
    std::vector<std::string> suitable = {std::string(kAuto)};
    for (const SearchKind& other : registry.searches()) {
      if (other.suits(*game.rules)) {
        suitable.push_back(other.name);
      }
    }
    throw InputError(fmt::format(
        "{} does not suit {}, which has {}; these do: {}", name, game.spec,
        game.rules->seats() > search->max_seats ? count_of(game.rules->seats(), "seat") : "chance",
        join(suitable, ", ")));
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
}

/// Gives the agent the first of `defaults` that it takes, if it has no limit.
void apply_limits(Options& options, const std::vector<Spec::Setting>& defaults, Player& player) {
  player.limits_are_default = !Limits::from(options).any();
  for (const auto& [name, value] : defaults) {
    if (!Limits::from(options).any() && declares(options, name)) {
      options.set_default(name, value);
    }
  }
  player.limits = Limits::from(options);
  player.heeds_depth = declares(options, "depth");
  player.heeds_nodes = declares(options, "nodes");
  player.threads = options.has("threads") ? static_cast<int>(options.integer("threads")) : 1;
  player.spec = options.full_spec();
}

Spec resolve_auto(const Spec& spec, const Presets& presets) {
  Spec resolved = Spec::parse(presets.strongest);
  AgentKind kind = auto_kind();
  for (const Spec::Setting& setting : resolved.settings) {
    kind.options.push_back(Option::text(setting.name, {}, ""));
  }
  // This only validates the spec: `auto` takes a few options in every game, and those of its
  // preset.
  options_from(kind, spec, {});
  for (const Spec::Setting& setting : spec.settings) {
    resolved.set(setting);
  }
  return resolved;
}

/// The default of an option in a game that has none of its own. Those of every agent have none.
std::optional<std::string> general_default(const SearchKind& search, std::string_view name) {
  const auto option = std::ranges::find(search.options, name, &Option::name);
  return option == search.options.end() ? std::nullopt : option->fallback();
}

/// Takes back a game's defaults that this agent would ignore, so that its spec does not claim them.
void drop_unused_defaults(Options& options, const SearchKind& search, const LoadedGame& game) {
  if (search.unused_options == nullptr) {
    return;
  }
  for (const UnusedOption& unused : search.unused_options(options, *game.rules)) {
    if (const auto value = general_default(search, unused.name)) {
      options.set_default(unused.name, *value);
    }
  }
}

/// Throws an InputError if the spec asks for something that the search would ignore. Returns
/// whether the search reads its weights.
bool check_options_are_used(const SearchKind& search, const LoadedGame& game,
                            const Options& options, const PlayerSetup& setup) {
  bool evaluates = search.evaluates;
  if (search.unused_options == nullptr) {
    return evaluates;
  }
  for (const auto& [name, reason] : search.unused_options(options, *game.rules)) {
    evaluates = evaluates && name != "weights";
    if (!setup.lenient &&
        (!setup.written_options ||
         std::ranges::any_of(*setup.written_options, std::bind_front(equal_ignoring_case, name))) &&
        options.text(name) != find_option(options.declared(), name, search.name).fallback() &&
        options.text(name) != general_default(search, name)) {
      throw InputError(fmt::format("{} would ignore the option {} in {}: {}", search.name, name,
                                   game.spec, reason));
    }
  }
  return evaluates;
}

void make_search_player(const SearchKind& search, const LoadedGame& game, const Spec& spec,
                        const PlayerSetup& setup, Player& player) {
  Options options = options_from(kind_of(search), spec, setup);
  fill_in_defaults(options, search.name, game.presets);
  apply_limits(options,
               {{"nodes", std::string(kDefaultNodes)}, {"time", std::string(kDefaultTime)}},
               player);
  const bool evaluates = check_options_are_used(search, game, options, setup);
  drop_unused_defaults(options, search, game);
  player.spec = options.full_spec();
  const std::string source(evaluates ? options.text("weights") : kUntunedWeights);
  Weights weights =
      setup.weights != nullptr && evaluates ? *setup.weights : game.weights(source, setup.folder);
  if (options.has("rollout") && options.text("rollout") == "full") {
    // These scores are playout results, so the weights' calibration does not apply to them.
    weights.calibration = {};
  }
  player.calibration = weights.calibration;
  const Model model = game.model(std::move(weights));

  Spec resolved = Spec::parse(player.spec);
  const auto named = std::ranges::find(resolved.settings, "weights", &Spec::Setting::name);
  if (evaluates) {
    named->value = game.weights_name(source);
    player.weights_hash = model.hash();
    player.weights_bytes = model.bytes();
  } else if (search.evaluates) {
    resolved.settings.erase(named);
  }
  player.spec = resolved.text();

  player.make_agent = [game, search, options, model] {
    const auto compiled = game.compiled_searches.find(search.name);
    return compiled != game.compiled_searches.end() ? compiled->second(options, model)
                                                    : search.make_agent(game, options, model);
  };
  // A search may refuse its options only when it sees the game. Find out before a run begins.
  player.make_agent();
  filter_observations(player, game.rules,
                      search.handles_secrets ? Observation::kView : Observation::kSample);
  calibrate_scores(player, game.features, game.rules->seats());
}

/// Throws an InputError for a key that is not ours, and so may be one of the engine's options.
void check_engine_keys(const AgentKind& kind, const Spec& spec) {
  for (const auto& [name, value] : spec.settings) {
    try {
      find_option(kind.options, name, kind.name);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}; for an option of the engine itself, write {}{}={}",
                                   error.what(), kEngineOption, printable(name), printable(value)));
    }
  }
}

/// Throws an InputError that gives an engine's spec, if the agent is only the path of a program.
void refuse_bare_program(const Registry& registry, const LoadedGame& game, std::string_view spec) {
  const std::string_view program = spec.substr(0, spec.find(':'));
  if (program.find('/') == std::string_view::npos) {
    return;
  }
  const std::string name = game.spec.substr(0, game.spec.find(':'));
  std::vector<std::string> specs;
  for (const engines::RegisteredProtocol& protocol : registry.protocols()) {
    if (protocol.games.empty() || std::ranges::count(protocol.games, name) > 0) {
      specs.push_back(fmt::format("{}:cmd={}", protocol.name, printable(program)));
    }
  }
  throw InputError(fmt::format("there is no agent {}; an engine needs its protocol, as in {}",
                               quote(program), list_of(specs, "or")));
}

void make_engine_player(const Registry& registry, const engines::RegisteredProtocol& protocol,
                        const LoadedGame& game, const Spec& spec, const PlayerSetup& setup,
                        Player& player) {
  engines::Engine engine{.protocol = protocol,
                         .game = registry.engine_binding(game, protocol),
                         .log = setup.dialogue_log};
  Spec ours{spec.name, {}};
  std::vector<Spec::Setting> theirs;
  for (const Spec::Setting& setting : spec.settings) {
    (lowercase(setting.name).starts_with(kEngineOption) ? theirs : ours.settings)
        .push_back(setting);
  }
  check_engine_keys(kind_of(protocol), ours);
  Options options = options_from(kind_of(protocol), ours, setup);
  if (!options.has("cmd")) {
    throw InputError(
        fmt::format("{0} needs the engine's command, as in {0}:cmd=./engine", spec.name));
  }
  apply_limits(options, Spec::parse(protocol.default_limit).settings, player);
  Spec full = Spec::parse(player.spec);
  for (const Spec::Setting& setting : theirs) {
    full.settings.push_back(setting);
    engine.options.push_back({setting.name.substr(kEngineOption.size()), setting.value});
  }
  player.spec = full.text();
  if (options.has("timeout")) {
    engine.timeout = options.duration("timeout");
  }
  with_context("agent " + quote(player.name), [&] {
    engine.launch =
        engines::Launch::find(options.text("cmd"), options.has("dir") ? options.text("dir") : "",
                              fs::current_path() / setup.folder);
    engines::TrialResults own;
    engines::attach_engine(engine, player, !setup.lenient,
                           setup.engine_trials ? *setup.engine_trials : own);
  });
  filter_observations(player, game.rules, Observation::kView);
}

std::string name_in(std::string_view spec) {
  for (const auto& [name, value] : Spec::parse(spec).settings) {
    if (equal_ignoring_case(name, "name")) {
      return normalised(value);
    }
  }
  return std::string(trim(spec));
}

}  // namespace

AgentKind human_kind() {
  return {std::string(kHuman),
          "a person at the terminal, in 'ludolab play'",
          {Option::text("name", {}, "what to call them")}};
}

std::vector<AgentKind> agent_kinds(const Registry& registry) {
  std::vector<AgentKind> kinds = {auto_kind(), human_kind()};
  for (const SearchKind& search : registry.searches()) {
    kinds.push_back(kind_of(search));
  }
  for (const engines::RegisteredProtocol& protocol : registry.protocols()) {
    kinds.push_back(kind_of(protocol));
  }
  return kinds;
}

Player make_player(const Registry& registry, const LoadedGame& game, std::string_view spec,
                   PlayerSetup setup, const std::optional<std::string>& name) {
  refuse_bare_program(registry, game, spec);
  Spec parsed = Spec::parse(spec);
  if (parsed.name == kHuman) {
    throw InputError("a human takes a seat only in 'ludolab play'");
  }
  if (parsed.name == kAuto) {
    setup.written_options = names_of(parsed.settings);
    parsed = resolve_auto(parsed, game.presets);
  }
  Player player;
  player.name = name.value_or(name_in(spec));
  if (const engines::RegisteredProtocol* protocol = registry.find_protocol(parsed.name)) {
    make_engine_player(registry, *protocol, game, parsed, setup, player);
  } else {
    make_search_player(suitable_search(registry, game, parsed.name), game, parsed, setup, player);
  }
  return player;
}

Player make_player_with(const Registry& registry, const LoadedGame& game, std::string_view spec,
                        const Weights& weights, const std::string& name) {
  Spec parsed = Spec::parse(spec);
  parsed.set({"weights", std::string(kLoggedPrefix) + game.model_format().hash(weights)});
  return make_player(registry, game, parsed.text(), {.weights = &weights, .lenient = true}, name);
}

Player remake_player(const Registry& registry, const LoadedGame& game, const PlayerRecord& record,
                     PlayerSetup setup) {
  const std::string source = record.weights_name();
  std::optional<Weights> weights;
  if (record.weights_bytes && (setup.folder.empty() || !names_a_file(source))) {
    weights = game.model_format().parse(*record.weights_bytes, source);
    setup.weights = &*weights;
  }
  setup.lenient = true;
  Player player = make_player(registry, game, record.spec, setup, record.name);
  if (player.weights_hash.empty()) {
    // Logs of release 0.1.0 have a hash even for an agent that never read its weights.
    player.weights_hash = record.weights_hash;
  }
  return player;
}

std::string played_as(const Registry& registry, const PlayerRecord& player) {
  Spec brief = Spec::parse(player.spec);
  if (const std::string weights = player.weights_name(); !weights.empty()) {
    brief.set({"weights", weights});
  }
  const std::vector<AgentKind> kinds = agent_kinds(registry);
  const auto kind = std::ranges::find(kinds, brief.name, &AgentKind::name);
  std::erase_if(brief.settings, [&](const Spec::Setting& setting) {
    return setting.name == "name" ||
           (kind != kinds.end() && std::ranges::any_of(kind->options, [&](const Option& option) {
              return option.name() == setting.name && option.fallback() == setting.value;
            }));
  });
  return brief.text();
}

bool is_engine_spec(const Registry& registry, std::string_view spec) {
  return registry.find_protocol(Spec::parse(spec).name) != nullptr;
}

bool sets_option(std::string_view spec, std::string_view option) {
  return std::ranges::any_of(Spec::parse(spec).settings, [&](const Spec::Setting& setting) {
    return equal_ignoring_case(setting.name, option);
  });
}

std::vector<Player> make_players(const Registry& registry, const LoadedGame& game,
                                 std::span<const std::string> specs, const PlayerSetup& setup) {
  std::vector<std::string> given(specs.size());
  std::ranges::transform(specs, given.begin(), name_in);
  std::set<std::string> taken(given.begin(), given.end());
  std::vector<Player> players;
  for (const std::string& stem : given) {
    std::string name = stem;
    if (std::ranges::count(given, stem) > 1) {
      for (int number = 1; !taken.insert(name).second; ++number) {
        name = fmt::format("{}#{}", stem, number);
      }
    }
    players.push_back(make_player(registry, game, specs[players.size()], setup, name));
  }
  return players;
}

}  // namespace ludolab
