#include "ludolab/workflows/match/match.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/core/spec.hpp"
#include "ludolab/records/book_file.hpp"
#include "ludolab/selfplay/log/job_lock.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/workflows/match/entrants.hpp"
#include "ludolab/workflows/match/logged_match.hpp"
#include "ludolab/workflows/match/sweeps.hpp"
#include "ludolab/workflows/match/variant_runs.hpp"

namespace ludolab {
namespace {

constexpr std::int64_t kDefaultMatchGames = 100;

void check_settings(const MatchConfig& config) {
  check_common_settings(config);
  setting::kGames.check(config.games);
  setting::kExplore.check(config.explore);
  setting::kMaxPlies.check(config.max_plies);
  setting::kAdjudicateWin.check(config.adjudication.win);
  setting::kAdjudicateDraw.check(config.adjudication.draw);
  setting::kAdjudicateMoves.check(config.adjudication.moves);
  setting::kAdjudicateAfter.check(config.adjudication.draw_after);
  if (config.sprt) {
    check_sprt(*config.sprt);
  }
  if (config.margin) {
    setting::kMargin.check(config.margin->count());
  }
  if (config.book && config.opening_plies) {
    throw InputError("--book and --opening-plies both choose the openings; give one of them");
  }
  if (!config.book && config.shuffle_book) {
    throw InputError("--shuffle-book needs a --book");
  }
}

void check_settings_have_an_effect(const MatchConfig& config, std::span<const std::string> agents,
                                   std::span<const Player> players) {
  if (config.margin && std::ranges::none_of(players, [](const Player& player) {
        return !player.limits.clocks.empty() || player.is_engine;
      })) {
    throw InputError("--margin is for clocks and other engines, and this run has neither");
  }
  if (config.tc && std::ranges::all_of(
                       agents, [](const std::string& agent) { return sets_option(agent, "tc"); })) {
    throw InputError("--tc is for agents without a tc of their own, and every agent has one");
  }
  const auto gives_scores = [](const Player& player) {
    return Spec::parse(player.spec).name != "random";
  };
  if ((config.adjudication.win || config.adjudication.draw) &&
      std::ranges::none_of(players, gives_scores)) {
    throw InputError("--adjudicate-win and --adjudicate-draw need scores, and 'random' gives none");
  }
}

BatchSettings batch_settings(const MatchConfig& config, const Runtime& runtime,
                             const LoadedGame& game, int challengers) {
  BatchSettings settings{
      .games = config.games.value_or(config.sprt ? kMostGames : kDefaultMatchGames),
      .seed = seed_or_fresh(config.seed),
      .max_plies = config.max_plies,
      .threads = threads_or_all_cores(config.threads),
      .challengers = challengers,
      .margin = config.margin.value_or(kDefaultMargin),
      .adjudication = config.adjudication,
      .shuffle_book = config.shuffle_book,
      .explore = config.explore};
  if (config.book) {
    const std::string place = "book " + quote(*config.book);
    records::BookFile book = with_context(place, [&] {
      return records::read_book_file(*config.book, runtime.registry.record_binding(game));
    });
    for (const std::string& note : book.notes) {
      runtime.warn(fmt::format("{}: {}", place, note));
    }
    settings.book = std::move(book.text);
  } else {
    settings.opening_plies =
        config.opening_plies.value_or(std::min(game.presets.opening_plies, config.max_plies / 2));
  }
  return settings;
}

/// Makes the players of a new run, completes its record, and checks that it can be played.
std::vector<Player> prepare_run(const MatchConfig& config, const Runtime& runtime,
                                const LoadedGame& game, std::span<const std::string> agents,
                                const PlayerSetup& setup, RunRecord& run) {
  run.settings = batch_settings(config, runtime, game, run.settings.challengers);
  std::vector<Player> players = make_players(runtime.registry, game, agents, setup);
  check_settings_have_an_effect(config, agents, players);

  run = describe_run(runtime, game, players, run);
  const std::vector<std::string> names = names_of(Scoreboard(run).standings().rows());
  run.anchor = config.anchor ? parse_anchor(*config.anchor, names)
                             : Anchor{static_cast<int>(names.size()) - 1};
  const Batch batch(*game.rules, players, run.settings);
  run.settings.games = batch.schedule().games();
  if (const auto openings = std::ssize(batch.openings().book());
      config.book && !run.is_open_ended() && openings < batch.schedule().rounds()) {
    runtime.warn(fmt::format("the book has {} for {} rounds, so they will come round again",
                             count_of(openings, "opening"), batch.schedule().rounds()));
  }
  return players;
}

/// Checks a run for each variant, logs them all, and then plays them. They have one seed.
MatchResult run_match(MatchConfig config, const Runtime& runtime,
                      std::span<const std::string> agents, const RunRecord& record) {
  const std::vector<VariedGame> variants = variants_of(config, runtime.registry);
  check_settings(config);
  config.seed = seed_or_fresh(config.seed);
  PlayerSetup setup = setup_with_dialogue(runtime.registry, agents, config.dialogue, config.log);
  setup.tc = config.tc;
  std::vector<LoggedRun> runs;
  std::vector<std::vector<Player>> players;
  JobStep step = first_variant_step(runtime);
  for (const VariedGame& variant : variants) {
    LoggedRun& run = runs.emplace_back(LoggedRun{record});
    if (!config.vary.empty()) {
      run.variant = {variant.options, static_cast<int>(variants.size())};
      run.job = step;
      ++step.step;
    }
    players.push_back(variant.naming_errors(
        [&] { return prepare_run(config, runtime, variant.game, agents, setup, run); }));
  }
  warn_about_players(runtime, players.front(), runs.front().settings.threads);

  for (LoggedRun& run : runs) {
    run.id = LogWriter(config.log, run).run();
  }
  const auto play = [&](std::size_t index) {
    const LoggedRun& run = runs[index];
    const JobLock lock(config.log, run.id);
    Batch batch(*variants[index].game.rules, players[index], run.settings);
    Scoreboard board(run);
    LogWriter writer(config.log, run.id);
    return LoggedMatch{run, batch, board, writer, config.threads}.play_to_result(runtime);
  };
  if (config.vary.empty()) {
    return play(0);
  }
  const JobLock lock(config.log, step.key);
  return play_variants(runtime, runs, play);
}

}  // namespace

MatchResult run_tournament(const MatchConfig& config, const Runtime& runtime) {
  RunRecord run{.kind = std::string(kTournamentRun), .sprt = config.sprt};
  const std::vector<std::string> agents = enter_agents(config, run);
  if (run.sprt && agents.size() != 2) {
    throw InputError(fmt::format("--sprt compares two agents, not {}", agents.size()));
  }
  try {
    return run_match(config, runtime, agents, run);
  } catch (const InputError& error) {
    if (const std::string advice = misplaced_option(config, runtime.registry); !advice.empty()) {
      throw InputError(fmt::format("{}; {}", error.what(), advice));
    }
    throw;
  }
}

MatchResult run_selfplay(const MatchConfig& config, const Runtime& runtime) {
  if (config.agents.size() > 1) {
    throw InputError(fmt::format("selfplay takes one --agent, not {}; 'tournament' takes several",
                                 config.agents.size()));
  }
  if (config.gauntlet || !config.sweeps.empty() || !config.vary.empty() || config.anchor ||
      config.sprt) {
    throw InputError("--gauntlet, --sweep, --vary, --anchor and --sprt are for tournaments");
  }
  const std::string agent = config.agents.empty() ? "auto" : config.agents.front();
  return run_match(config, runtime, {&agent, 1}, {.kind = std::string(kSelfPlayRun)});
}

}  // namespace ludolab
