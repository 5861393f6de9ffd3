#include <algorithm>

#include <fmt/format.h>

#include "ludolab/catalog/game_source.hpp"
#include "ludolab/cli/arguments.hpp"
#include "ludolab/cli/conduct.hpp"
#include "ludolab/cli/cores.hpp"
#include "ludolab/cli/interrupt.hpp"
#include "ludolab/cli/job.hpp"
#include "ludolab/cli/machine.hpp"
#include "ludolab/cli/study_output.hpp"

namespace ludolab::cli {
namespace {

constexpr std::size_t kMostVariants = 100;
constexpr std::string_view kStudyAgent = "auto:nodes=2000";

using Settings = std::vector<Spec::Setting>;

/// Every choice of one value from each `option=a,b,...`. The last option changes fastest.
std::vector<Settings> grid_of(const std::vector<std::string>& axes) {
  std::vector<Settings> grid(1);
  for (const std::string_view axis : axes) {
    const std::size_t equals = axis.find('=');
    if (equals == std::string_view::npos) {
      throw InputError(
          fmt::format("--vary {} is not of the form OPTION=A,B,..., as in size=8,10", quote(axis)));
    }
    const std::string name = lowercase(trim(axis.substr(0, equals)));
    if (std::ranges::count(grid.front(), name, &Spec::Setting::name) > 0) {
      throw InputError(fmt::format("--vary has the option {} twice", quote(name)));
    }
    const std::vector<std::string_view> values = split(axis.substr(equals + 1), ',');
    if (grid.size() * values.size() > kMostVariants) {
      throw InputError(
          fmt::format("--vary makes more than the limit of {} variants", kMostVariants));
    }
    for (const Settings& settings : std::exchange(grid, {})) {
      for (const std::string_view value : values) {
        grid.emplace_back(settings).push_back({name, std::string(trim(value))});
      }
    }
  }
  return grid;
}

/// One more ply, or four times the effort. An agent that doesn't search meets one that does.
std::string deeper(const std::string& agent, const Limits& limits) {
  constexpr int kMoreEffort = 4;
  Spec spec = Spec::parse(agent);
  std::erase_if(spec.settings, [](const Spec::Setting& setting) {
    return equal_ignoring_case(setting.name, "name");
  });
  if (limits.depth) {
    spec.set({"depth", fmt::to_string(*limits.depth + 1)});
  }
  for (const auto& [name, limit] :
       {std::pair("nodes", limits.nodes), std::pair("playouts", limits.playouts)}) {
    if (limit) {
      spec.set({name, fmt::to_string(kMoreEffort * *limit)});
    }
  }
  if (limits.time) {
    spec.set(
        {"time", fmt::format("{:g}ms", kMoreEffort * *limits.time / std::chrono::milliseconds(1))});
  }
  if (!limits.clocks.empty()) {
    throw InputError("an agent with a clock needs a --rival, or --rival-games 0");
  }
  return limits.any() ? spec.text() : std::string(kStudyAgent);
}

struct StudiedVariant {
  LoadedGame game;
  std::vector<Player> players;  ///< the rival, if there is one, and then the agent
  BatchSettings settings;
};

struct Study {
  std::string game;
  std::vector<std::string> axes;
  std::string agent{kStudyAgent};
  std::optional<std::string> rival;
  std::int64_t games = 100;
  std::optional<std::int64_t> rival_games;
  std::optional<int> opening_plies;
  std::string log = kDefaultLog;
  bool restart = false;
  std::optional<std::uint64_t> seed;
  int threads = available_cores();

  Flags flags() {
    return {
        game_flag(game),
        list_flag("--vary", "OPTION=A,B,...", axes, "study each value; several make a grid"),
        number_flag("--games", {2, kMostGames}, games,
                    fmt::format("of self-play in each variant (default: {})", games)),
        text_flag("--agent", "AGENT", agent, fmt::format("plays every seat (default: {})", agent)),
        text_flag("--rival", "AGENT", rival,
                  "the deeper search (default: one more ply, or four times the effort)"),
        number_flag("--rival-games", {0, kMostGames}, rival_games,
                    "of the rival against the agent (default: half of --games)"),
        opening_plies_flag(opening_plies),
        log_flag(log),
        restart_flag(restart),
        seed_flag(seed),
        threads_flag(threads, "games to play at once (default: all cores)")};
  }

  /// Finds every mistake before a game is played.
  [[nodiscard]] std::vector<StudiedVariant> prepare(const Context& context) const {
    const std::vector<Settings> grid = grid_of(axes);
    const auto in_variant = [&](std::size_t index, const auto& work) {
      return grid[index].empty()
                 ? work()
                 : with_context("with " + printable(Spec{"", grid[index]}.text().substr(1)), work);
    };
    std::vector<LoadedGame> loaded;
    for (const Settings& varied : grid) {
      GameSource source = game_source(context, game);
      for (const Spec::Setting& setting : varied) {
        source.set(setting);
      }
      loaded.push_back(in_variant(loaded.size(), [&] { return load_job_game(context, source); }));
      if (std::ranges::count(loaded, loaded.back().full_spec, &LoadedGame::full_spec) > 1) {
        throw InputError(fmt::format("--vary gives the rules of {} twice", loaded.back().spec));
      }
    }
    lab::use_like_weights(loaded);
    std::vector<StudiedVariant> variants;
    variants.reserve(loaded.size());
    for (const LoadedGame& one : loaded) {
      variants.push_back(in_variant(variants.size(), [&] { return with_players(context, one); }));
    }
    return variants;
  }

  [[nodiscard]] StudiedVariant with_players(const Context& context,
                                            const LoadedGame& loaded) const {
    StudiedVariant variant{loaded};
    variant.players = {make_job_player(context, variant.game, agent)};
    if (rival_games != 0) {
      variant.players.insert(
          variant.players.begin(),
          make_job_player(context, variant.game,
                          rival ? *rival : deeper(agent, variant.players.front().limits)));
    }
    variant.settings = {.games = games,
                        .opening_plies = opening_plies.value_or(variant.game.presets.opening_plies),
                        .threads = threads};
    const Batch checked(*variant.game.rules, variant.players, variant.settings);
    return variant;
  }

  [[nodiscard]] std::string identity(std::span<const StudiedVariant> variants) const {
    std::string text = fmt::format("study {} {}", games, *rival_games);
    for (const StudiedVariant& variant : variants) {
      text += fmt::format(" {} {}", variant.game.full_spec, variant.settings.opening_plies);
      for (const Player& player : variant.players) {
        text += fmt::format(" {} {}", player.spec, player.weights_hash);
      }
    }
    return text;
  }

  /// Returns whether the job has all of the variant's games.
  bool play(const Context& context, const StudiedVariant& variant, Job& job, int& step,
            const std::stop_token& stop) const {
    const auto alone = std::span(variant.players).last(1);
    RunRecord record =
        describe_run(context, variant.game, alone,
                     {.kind = std::string(kSelfPlayRun), .settings = variant.settings});
    record.anchor = {record.seats - 1};
    if (!job.complete(step++, variant.game, alone, record, stop)) {
      return false;
    }
    record = describe_run(
        context, variant.game, variant.players,
        {.kind = std::string(kTournamentRun), .settings = variant.settings, .anchor = {1}});
    record.settings.games = *rival_games;
    return rival_games == 0 || job.complete(step++, variant.game, variant.players, record, stop);
  }

  void check_flags() const {
    if (rival && rival_games == 0) {
      throw InputError("--rival would play no game with --rival-games 0");
    }
  }

  void run(const Context& context) {
    rival_games = rival_games.value_or(games / 2);
    const std::vector<StudiedVariant> variants = prepare(context);
    warn_about_players(context, variants.front().players, threads);

    const GracefulStop stop;
    Job job(context, log, identity(variants), seed, restart);
    job.go_on_if(true);
    int steps = 0;
    for (int number = 0; const StudiedVariant& variant : variants) {
      context.err << fmt::format("Variant {} of {}: {}\n", ++number, variants.size(),
                                 context.registry.heading(variant.game.spec));
      if (!play(context, variant, job, steps, stop.token())) {
        break;
      }
    }
    LogReader reader(log);
    const std::vector<lab::Profile> profiles =
        lab::profiles_of(context.registry, reader, job.runs());
    if (context.json) {
      Json result = {{"seed", job.seed()}};
      result.update(study_json(profiles));
      print_json(context.out, result);
    } else {
      context.out << study_text(profiles);
    }
    if (stop.interrupted()) {
      throw Interrupted("interrupted; the same command goes on from there");
    }
  }
};

}  // namespace

Command study_command() {
  return make_command<Study>(
      "study", "Measure a game or its variants: fairness, length, drama and skill",
      "study halma:size=6,pieces=6 --vary jump=short,free --games 20 --agent auto:nodes=200");
}

}  // namespace ludolab::cli
