#include "ludolab/cli/match.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "ludolab/catalog/players.hpp"
#include "ludolab/cli/interrupt.hpp"
#include "ludolab/cli/json.hpp"
#include "ludolab/cli/progress.hpp"
#include "ludolab/cli/table.hpp"
#include "ludolab/core/text.hpp"
#include "ludolab/selfplay/log_writer.hpp"
#include "ludolab/selfplay/standings.hpp"

namespace ludolab::cli {
namespace {

constexpr std::int64_t kMostGames = 1'000'000'000;
constexpr std::int64_t kMostPlies = 1'000'000;

Json standings_json(const Standings& standings) {
  Json rows = Json::array();
  for (const Standing& row : standings.rows()) {
    rows.push_back({{"name", row.name},
                    {"games", row.games},
                    {"wins", row.wins},
                    {"draws", row.draws},
                    {"losses", row.losses},
                    {"score", row.score()},
                    {"elo", row.rating.elo},
                    {"elo_error", row.rating.error},
                    {"forfeits", row.forfeits},
                    {"nodes_per_move", row.nodes_per_move()},
                    {"seconds_per_move", row.seconds_per_move()}});
  }
  return rows;
}

std::string standings_text(const Standings& standings) {
  std::vector<Standing> rows = standings.rows();
  const std::string anchor = rows.back().name;
  std::ranges::stable_sort(rows, std::greater(),
                           [](const Standing& row) { return row.rating.elo; });
  Table table("<>>>>>>>>>", {"name", "Elo", "95%", "score", "games", "wins", "draws", "losses",
                             "nodes/move", "ms/move"});
  for (const Standing& row : rows) {
    const bool anchored = row.name == anchor;
    table.add({row.name, anchored ? "0" : fmt::format("{:+}", std::lround(row.rating.elo)),
               anchored ? "" : fmt::format("±{:.0f}", row.rating.error),
               fmt::format("{:.1f}%", 100 * row.score()), fmt::to_string(row.games),
               fmt::to_string(row.wins), fmt::to_string(row.draws), fmt::to_string(row.losses),
               compact(row.nodes_per_move()), fmt::format("{:.2f}", 1e3 * row.seconds_per_move())});
  }
  std::vector<std::string> endings;
  for (const auto& [reason, count] : standings.endings()) {
    endings.push_back(fmt::format("{} {}", reason, count));
  }
  std::string text = fmt::format("{}\nEndings: {}\n", table.text(), fmt::join(endings, ", "));
  if (standings.repeated_rotations() > 0) {
    text += fmt::format("Left out of Elo and its error: {} with the same moves as an earlier one\n",
                        count_of(standings.repeated_rotations(), "rotation"));
  }
  return text;
}

void print_result(const Context& context, std::int64_t id, const RunRecord& run,
                  const Standings& standings, double seconds) {
  if (context.json) {
    print_json(context.out, {{"run", id},
                             {"game", run.game},
                             {"seed", run.settings.seed},
                             {"games", standings.games()},
                             {"distinct_games", standings.distinct_games()},
                             {"seconds", seconds},
                             {"standings", standings_json(standings)},
                             {"endings", standings.endings()}});
  } else if (standings.games() > 0) {
    context.out << fmt::format("Run {}: {} of {} ({} distinct) in {:.1f} s, seed {}\n\n{}", id,
                               count_of(standings.games(), "game"), run.game,
                               standings.distinct_games(), seconds, run.settings.seed,
                               standings_text(standings));
  }
}

}  // namespace

Flags MatchArgs::match_flags(std::string agent_help, std::string games_help) {
  return {game_flag(game),
          list_flag("--agent", "AGENT", agents, std::move(agent_help)),
          number_flag("--games", {1, kMostGames}, games, std::move(games_help)),
          number_flag("--opening-plies", {0, 1000}, opening_plies,
                      "random plies that begin each game (default: by game)"),
          number_flag("--max-plies", {1, kMostPlies}, max_plies,
                      fmt::format("plies after which a game is drawn (default: {})", max_plies)),
          log_flag(log),
          seed_flag(seed),
          threads_flag(threads, "games to play at once (default: all cores)")};
}

void MatchArgs::play(const Context& context, std::string_view kind) const {
  const LoadedGame loaded = context.registry.load_game(game);
  const std::vector<Player> players = make_players(context.registry, loaded, agents);
  const int opening = opening_plies.value_or(std::min(loaded.presets.opening_plies, max_plies / 2));
  RunRecord run{.kind = std::string(kind),
                .game = loaded.spec,
                .game_spec = loaded.full_spec,
                .settings = {games, seed_or_fresh(seed), opening, max_plies, threads},
                .players = {players.begin(), players.end()},
                .command = context.command_line,
                .version = std::string(version()),
                .processor = processor()};
  Batch batch(*loaded.rules, players, run.settings);
  run.settings.games = batch.schedule().games();
  Standings standings =
      kind == kSelfPlayRun
          ? Standings::of_seats(loaded.rules->seats())
          : Standings::of_players(names_of(players), batch.schedule().rotation_size());

  LogWriter writer(log, run);
  const GracefulStop stop;
  context.err << fmt::format("Playing {} on {} with seed {}, as run {} of {}\n",
                             count_of(run.settings.games, "game"), count_of(threads, "thread"),
                             run.settings.seed, writer.run(), quote(log));
  const Stopwatch stopwatch;
  {
    Progress progress(context, run.settings.games);
    const auto record = [&](std::span<const GameRecord> finished) {
      writer.append(finished);
      for (const GameRecord& one : finished) {
        standings.add(one);
      }
      progress.update(standings.games());
    };
    batch.play(record, stop.token());
  }
  print_result(context, writer.run(), run, standings, stopwatch.seconds());
  if (stop.requested()) {
    throw Interrupted(fmt::format("interrupted; the log has {} of {} games", standings.games(),
                                  run.settings.games));
  }
}

}  // namespace ludolab::cli
