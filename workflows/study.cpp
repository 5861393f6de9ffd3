#include "ludolab/workflows/study.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/spec.hpp"
#include "ludolab/selfplay/batch.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/job/job.hpp"
#include "ludolab/workflows/job/job_config.hpp"
#include "ludolab/workflows/match/entrants.hpp"
#include "ludolab/workflows/match/grid.hpp"
#include "ludolab/workflows/match/logged_match.hpp"
#include "ludolab/workflows/match/variant_runs.hpp"

namespace ludolab {
namespace {

/// Returns the agent with one more ply, or four times its nodes, playouts or time. An agent without
/// limits is replaced by the default search.
std::string deeper_agent(const std::string& agent, const Limits& limits) {
  constexpr int kMoreEffort = 4;
  Spec spec = Spec::parse(agent);
  std::erase_if(spec.settings, [](const Spec::Setting& setting) {
    return equal_ignoring_case(setting.name, "name");
  });
  if (limits.depth) {
    spec.set({"depth", fmt::format("{}", *limits.depth + 1)});
  }
  for (const auto& [name, limit] :
       {std::pair("nodes", limits.nodes), std::pair("playouts", limits.playouts)}) {
    if (limit) {
      spec.set({name, fmt::format("{}", kMoreEffort * *limit)});
    }
  }
  if (limits.time) {
    spec.set(
        {"time", fmt::format("{:g}ms", kMoreEffort * *limits.time / std::chrono::milliseconds(1))});
  }
  if (!limits.clocks.empty()) {
    throw InputError("an agent with a clock needs a --rival, or --rival-games 0");
  }
  return limits.any() ? spec.text() : std::string(StudyConfig::kDefaultAgent);
}

struct StudiedVariant {
  LoadedGame game;
  std::vector<Player> players;  ///< the rival, if there is one, and then the agent
  BatchSettings settings;
  std::optional<GameVariant> varied;
};

std::int64_t rival_games_of(const StudyConfig& config) {
  return config.rival_games.value_or(config.games / 2);
}

StudiedVariant with_players(const StudyConfig& config, const JobContext& context,
                            const LoadedGame& game) {
  StudiedVariant variant{game};
  variant.players = {context.player(variant.game, config.agent)};
  if (rival_games_of(config) != 0) {
    const std::string rival =
        config.rival ? *config.rival : deeper_agent(config.agent, variant.players.front().limits);
    variant.players.insert(variant.players.begin(), context.player(variant.game, rival));
  }
  variant.settings = {
      .games = config.games,
      .opening_plies = config.opening_plies.value_or(variant.game.presets.opening_plies),
      .threads = threads_or_all_cores(config.threads)};
  const Batch checked(*variant.game.rules, variant.players, variant.settings);
  return variant;
}

/// Loads and validates every variant, so that errors show before any game is played.
std::vector<StudiedVariant> prepare_variants(const StudyConfig& config, const JobContext& context) {
  const std::vector<VariedGame> varied = load_variants(config.axes, [&](const GridPoint& options) {
    GameSource source = context.game_source(config.game);
    for (const Spec::Setting& setting : options) {
      source.set(setting);
    }
    return context.load_game(source);
  });
  std::vector<LoadedGame> games;
  std::ranges::transform(varied, std::back_inserter(games), &VariedGame::game);
  lab::use_like_weights(games);
  std::vector<StudiedVariant> variants;
  variants.reserve(games.size());
  for (const LoadedGame& game : games) {
    const VariedGame& variant = varied[variants.size()];
    variants.push_back(variant.naming_errors([&] { return with_players(config, context, game); }));
    if (!config.axes.empty()) {
      variants.back().varied = {variant.options, static_cast<int>(varied.size())};
    }
  }
  return variants;
}

std::string identity_of(const StudyConfig& config, std::span<const StudiedVariant> variants) {
  std::string text = fmt::format("study {} {}", config.games, rival_games_of(config));
  for (const StudiedVariant& variant : variants) {
    text += fmt::format(" {} {}", variant.game.full_spec, variant.settings.opening_plies);
    for (const Player& player : variant.players) {
      text += fmt::format(" {} {}", player.spec, player.weights_hash);
    }
  }
  return text;
}

/// Returns whether the job then has all of the variant's games.
bool play_variant(const StudiedVariant& variant, std::int64_t rival_games, Job& job, int& step,
                  const Runtime& runtime) {
  const auto agent = std::span(variant.players).last(1);
  RunRecord record = describe_run(
      runtime, variant.game, agent,
      {.kind = std::string(kSelfPlayRun), .settings = variant.settings, .variant = variant.varied});
  record.anchor = {record.seats - 1};
  if (!job.complete(step++, variant.game, agent, record, runtime.stop)) {
    return false;
  }
  record = describe_run(runtime, variant.game, variant.players,
                        {.kind = std::string(kTournamentRun),
                         .settings = variant.settings,
                         .anchor = {1},
                         .variant = variant.varied});
  record.settings.games = rival_games;
  return rival_games == 0 ||
         job.complete(step++, variant.game, variant.players, record, runtime.stop);
}

}  // namespace

void StudyConfig::check() const {
  if (rival && rival_games == 0) {
    throw InputError("--rival would play no game with --rival-games 0");
  }
}

StudyResult run_study(const StudyConfig& config, const Runtime& runtime,
                      const Resumption* resumed) {
  check_common_settings(config);
  setting::kStudyGames.check(config.games);
  setting::kRivalGames.check(config.rival_games);
  if (resumed == nullptr) {
    config.check();
  }
  const JobContext context{runtime, resumed};
  const std::vector<StudiedVariant> variants = prepare_variants(config, context);
  warn_about_players(runtime, variants.front().players, variants.front().settings.threads);
  std::vector<LoggedRun> planned;
  planned.reserve(variants.size());
  for (const StudiedVariant& variant : variants) {
    planned.push_back({describe_run(runtime, variant.game, variant.players, {})});
    // The findings name the agent before its rival, and so should the warning.
    std::ranges::reverse(planned.back().players);
  }
  warn_about_unlike_agents(runtime, planned);

  Job job(context, JobSettings::of(config, JobStep::kStudy, identity_of(config, variants)));
  job.continue_if(true);
  int step = 0;
  for (int number = 0; const StudiedVariant& variant : variants) {
    runtime.say(fmt::format("Variant {} of {}: {}", ++number, variants.size(),
                            runtime.registry.heading(variant.game.spec)));
    if (!play_variant(variant, rival_games_of(config), job, step, runtime)) {
      break;
    }
  }
  LogReader reader(config.log);
  return {job.seed(), lab::profiles_of(runtime.registry, reader, job.runs()),
          runtime.stop.stop_requested()};
}

}  // namespace ludolab
