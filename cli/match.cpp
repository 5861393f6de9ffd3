#include "ludolab/cli/match.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <fmt/format.h>

#include "ludolab/core/spec.hpp"
#include "ludolab/selfplay/log/job_lock.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_file.hpp"

namespace ludolab::cli {
namespace {

constexpr std::int64_t kUsualGames = 100;
constexpr std::int64_t kMostPlies = 1'000'000;

Flag margin_flag(std::optional<Seconds>& margin) {
  const Option option = Option::duration("--margin", "").or_word("0").or_word("0ms");
  return {option.name(), "TIME",
          fmt::format("by which a clock, or an engine's time, may be overrun (default: {}ms)",
                      kDefaultMargin / std::chrono::milliseconds(1)),
          [option, &margin](const std::string& value) {
            margin = parse_duration(option.canonical(value)).value_or(Seconds(0));
          }};
}

}  // namespace

Flags MatchArgs::opening_flags() {
  return {opening_plies_flag(opening_plies),
          text_flag("--book", "FILE", book, "openings instead: a line has moves, or a position"),
          switch_flag("--shuffle-book", settings.shuffle_book, "take them in a random order")};
}

Flags MatchArgs::ending_flags() {
  Adjudication& rule = settings.adjudication;
  return {
      number_flag(
          "--max-plies", {1, kMostPlies}, settings.max_plies,
          fmt::format("plies after which a game is drawn (default: {})", settings.max_plies)),
      real_flag("--adjudicate-win", {0.6, 1}, rule.win,
                "end a game when all agree that one seat expects this much, as in 0.98"),
      real_flag("--adjudicate-draw", {0, 0.1}, rule.draw,
                "draw a game when all scores are this near to level, as in 0.02"),
      number_flag("--adjudicate-moves", {1, 1000}, adjudicate_moves,
                  fmt::format("that each seat must say so in a row (default: {})", rule.moves)),
      number_flag("--adjudicate-after", {0, kMostPlies}, adjudicate_after,
                  fmt::format("plies before a draw may be agreed (default: {})", rule.draw_after))};
}

Flags MatchArgs::match_flags(std::string agent_help, std::string games_help, Flags more) {
  return joined({{game_flag(game), list_flag("--agent", "AGENT", agents, std::move(agent_help)),
                  number_flag("--games", {1, kMostGames}, games, std::move(games_help))},
                 std::move(more),
                 {text_flag("--tc", "CLOCK", tc,
                            "[MOVES/]SECONDS[+INCREMENT], for each agent without a tc of its own"),
                  margin_flag(margin)},
                 opening_flags(),
                 ending_flags(),
                 files.flags(),
                 {seed_flag(seed),
                  threads_flag(settings.threads, "games to play at once (default: all cores)")}});
}

BatchSettings MatchArgs::settings_for(const LoadedGame& loaded, const RunRecord& run) const {
  if (book && opening_plies) {
    throw InputError("--book and --opening-plies both choose the openings; give one of them");
  }
  if (!book && settings.shuffle_book) {
    throw InputError("--shuffle-book needs a --book");
  }
  BatchSettings chosen = settings;
  Adjudication& rule = chosen.adjudication;
  if (adjudicate_moves && !rule.win && !rule.draw) {
    throw InputError("--adjudicate-moves needs --adjudicate-win or --adjudicate-draw");
  }
  if (adjudicate_after && !rule.draw) {
    throw InputError("--adjudicate-after needs --adjudicate-draw");
  }
  rule.moves = adjudicate_moves.value_or(rule.moves);
  rule.draw_after = adjudicate_after.value_or(rule.draw_after);
  chosen.margin = margin.value_or(kDefaultMargin);
  chosen.games = games.value_or(run.sprt ? kMostGames : kUsualGames);
  chosen.seed = seed_or_fresh(seed);
  if (book) {
    chosen.book = read_text_file(*book, kLargestBook);
    with_context("book " + quote(*book), [&] { parse_book(*loaded.rules, chosen.book); });
  } else {
    chosen.opening_plies =
        opening_plies.value_or(std::min(loaded.presets.opening_plies, chosen.max_plies / 2));
  }
  return chosen;
}

void MatchArgs::check_flags_have_an_effect(std::span<const Player> players) const {
  if (margin && std::ranges::none_of(players, [](const Player& player) {
        return !player.limits.clocks.empty() || player.is_engine;
      })) {
    throw InputError("--margin is for clocks and other engines, and this run has neither");
  }
  if (tc && std::ranges::all_of(
                agents, [](const std::string& agent) { return sets_option(agent, "tc"); })) {
    throw InputError("--tc is for agents without a tc of their own, and every agent has one");
  }
  const auto gives_scores = [](const Player& player) {
    return Spec::parse(player.spec).name != "random";
  };
  if ((settings.adjudication.win || settings.adjudication.draw) &&
      std::ranges::none_of(players, gives_scores)) {
    throw InputError("--adjudicate-win and --adjudicate-draw need scores, and 'random' gives none");
  }
}

void MatchArgs::play(const Context& context, RunRecord run) const {
  const LoadedGame loaded = context.registry.load_game(game);
  run.settings = settings_for(loaded, run);
  PlayerSetup setup = files.player_setup(context.registry, agents);
  setup.tc = tc;
  const std::vector<Player> players = make_players(context.registry, loaded, agents, setup);
  check_flags_have_an_effect(players);
  run = describe_run(context, loaded, players, run);

  Scoreboard board(run);
  const std::vector<std::string> names = names_of(board.standings().rows());
  run.anchor = anchor ? parse_anchor(*anchor, names) : Anchor{static_cast<int>(names.size()) - 1};

  Batch batch(*loaded.rules, players, run.settings);
  run.settings.games = batch.schedule().games();
  warn_about_players(context, players, run.settings.threads);
  if (const auto openings = std::ssize(batch.openings().book());
      book && !run.is_open_ended() && openings < batch.schedule().rounds()) {
    warn(context, fmt::format("the book has {} for {} rounds, so they will come round again",
                              count_of(openings, "opening"), batch.schedule().rounds()));
  }
  LogWriter writer(files.log, run);
  const JobLock lock(files.log, writer.run());
  conduct(context, run, batch, board, writer);
}

}  // namespace ludolab::cli
