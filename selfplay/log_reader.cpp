#include "ludolab/selfplay/log_reader.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "ludolab/core/error.hpp"
#include "ludolab/selfplay/log_schema.hpp"
#include "ludolab/selfplay/run_settings_json.hpp"

namespace ludolab {
namespace {

using nlohmann::json;

void check_intact(bool condition, const char* fault) {
  if (!condition) {
    throw InputError(fault);
  }
}

std::vector<PlyRecord> plies_from(const sqlite::Statement& row, int first_column) {
  const auto column = [&](int offset) { return json::parse(row.text(first_column + offset)); };
  const json moves = column(0);
  const json movers = column(1);
  const json scores = column(2);
  const json depths = column(3);
  const json nodes = column(4);
  const json times = column(5);
  std::vector<PlyRecord> plies;
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    const json& score = scores.at(ply);
    plies.push_back({moves.at(ply), movers.at(ply),
                     score.is_null() ? std::nullopt : std::optional(score.get<double>()),
                     depths.at(ply), nodes.at(ply), times.at(ply)});
  }
  return plies;
}

constexpr std::string_view kSelectGames =
    "SELECT game_index, round, rotation, agents, seed, opening_plies, winners, forfeit, reason,"
    " final_position, moves, movers, scores, depths, nodes, microseconds, fault,"
    " start_position, {}"
    " FROM games WHERE run = ? ORDER BY game_index";

GameRecord game_from(const sqlite::Statement& row, const LoggedRun& run) {
  GameRecord game{.slot = {row.integer(0), row.integer(1), row.integer(2),
                           json::parse(row.text(3)).get<std::vector<int>>()},
                  .seed = static_cast<std::uint64_t>(row.integer(4)),
                  .start_position = row.text(17),
                  .opening_plies = static_cast<int>(row.integer(5)),
                  .plies = plies_from(row, 10),
                  .reason = row.text(8),
                  .fault = row.text(16),
                  .final_position = row.text(9)};
  if (!row.is_null(18)) {
    const json visits = json::parse(row.text(18));
    for (std::size_t ply = 0; ply < game.plies.size(); ++ply) {
      visits.at(ply).get_to(game.plies[ply].visits);
    }
  }
  const auto is_seat = [&](std::int64_t seat) { return seat >= 0 && seat < game.seats(); };
  check_intact(game.seats() == run.seats, "it has other seats than its run");
  for (const int player : game.slot.players) {
    check_intact(player >= 0 && player < std::ssize(run.players), "an agent is not in the run");
  }
  for (const Seat winner : json::parse(row.text(6)).get<std::vector<Seat>>()) {
    check_intact(is_seat(winner), "a winner has no seat");
    game.winners |= 1U << winner;
  }
  if (!row.is_null(7)) {
    check_intact(is_seat(row.integer(7)), "the forfeit has no seat");
    game.forfeit = row.integer(7);
  }
  for (const PlyRecord& ply : game.plies) {
    check_intact(ply.mover == kChance || is_seat(ply.mover), "a mover has no seat");
  }
  check_intact(game.opening_plies >= 0 && game.opening_plies <= std::ssize(game.plies),
               "its opening is longer than its moves");
  return game;
}

constexpr std::string_view kSelectRuns =
    "SELECT run, kind, game, game_spec, planned, seed, opening_plies, max_plies, threads, command,"
    " version, processor, started, (SELECT count(*) FROM games WHERE games.run = runs.run), seats,"
    " folder, program_hash, notes, settings, (SELECT file FROM books WHERE hash = book_hash)"
    " FROM runs ORDER BY run";
constexpr std::string_view kSelectAgents =
    "SELECT name, spec, weights_hash, file, engine_name, ifnull(engine_files, '{}') FROM agents"
    " LEFT JOIN weights ON hash = weights_hash WHERE run = ? ORDER BY agent";

LoggedRun run_from(const sqlite::Statement& row, sqlite::Statement& agent) {
  const auto small = [&](int column) { return static_cast<int>(row.integer(column)); };
  LoggedRun run{{.kind = row.text(1),
                 .game = row.text(2),
                 .game_spec = row.text(3),
                 .seats = small(14),
                 .settings = {.games = row.integer(4),
                              .seed = static_cast<std::uint64_t>(row.integer(5)),
                              .opening_plies = small(6),
                              .max_plies = small(7),
                              .threads = small(8),
                              .book = row.text(19)},
                 .command = row.text(9),
                 .folder = row.text(15),
                 .version = row.text(10),
                 .program_hash = row.text(16),
                 .processor = row.text(11)},
                row.integer(0),
                row.integer(13),
                row.text(12),
                row.text(17)};
  for (agent.with(run.id); agent.step();) {
    run.players.push_back({agent.text(0), agent.text(1), agent.text(2), agent.text(3),
                           agent.text(4),
                           json::parse(agent.text(5)).get<std::map<std::string, std::string>>()});
  }
  check_intact(run.seats >= 1 && run.seats <= kMaxSeats, "its number of seats is impossible");
  check_intact(
      run.settings.games >= 0 && run.settings.games <= 2 * kMostGames && run.settings.threads > 0,
      "its number of games or threads is impossible");
  read_settings_json(row.text(18), run);
  return run;
}

/// Runs `read`, and turns any sign of damage into an InputError that names the `place`.
template <class Place, class Read>
void read_undamaged(Place place, Read read) {
  const auto damaged = [&](const std::exception& error) {
    return InputError(fmt::format("{} is damaged: {}", place(), error.what()));
  };
  try {
    read();
  } catch (const json::exception& error) {
    throw damaged(error);
  } catch (const InputError& error) {
    throw damaged(error);
  }
}

}  // namespace

LogReader::LogReader(const std::filesystem::path& path) : log_(open_log_for_reading(path)) {}

std::vector<LoggedRun> LogReader::runs() {
  sqlite::Statement row(log_, kSelectRuns);
  sqlite::Statement agent(log_, kSelectAgents);
  const auto place = [&] { return fmt::format("log {}, run {}", log_.name(), row.integer(0)); };
  std::vector<LoggedRun> runs;
  while (row.step()) {
    read_undamaged(place, [&] { runs.push_back(run_from(row, agent)); });
  }
  return runs;
}

LoggedRun LogReader::run(std::optional<std::int64_t> id) {
  const std::vector<LoggedRun> all = runs();
  if (all.empty()) {
    throw InputError(fmt::format("log {} has no runs", log_.name()));
  }
  const auto found = std::ranges::find(all, id.value_or(all.back().id), &LoggedRun::id);
  if (found == all.end()) {
    throw InputError(fmt::format("log {} has no run {}; its latest is {}", log_.name(),
                                 id.value_or(0), all.back().id));
  }
  return *found;
}

std::vector<std::vector<LoggedRun>> LogReader::attempts(std::string_view key) {
  std::vector<std::vector<LoggedRun>> all;
  for (LoggedRun& run : runs()) {
    if (!run.job || run.job->key != key) {
      continue;
    }
    if (run.job->step == 0) {
      all.emplace_back();
    }
    if (!all.empty() && run.job->step == std::ssize(all.back())) {
      all.back().push_back(std::move(run));
    }
  }
  return all;
}

void LogReader::for_each_game(const LoggedRun& run,
                              const std::function<void(const GameRecord&)>& visit) {
  const bool has_visits = log_.integer_of("PRAGMA user_version") > 1;
  sqlite::Statement row(log_, fmt::format(kSelectGames, has_visits ? "visits" : "NULL"));
  const auto place = [&] {
    return fmt::format("log {}, run {}, game {}", log_.name(), run.id, row.integer(0));
  };
  for (row.with(run.id); row.step();) {
    read_undamaged(place, [&] { visit(game_from(row, run)); });
  }
}

}  // namespace ludolab
