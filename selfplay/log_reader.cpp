#include "ludolab/selfplay/log_reader.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "ludolab/core/error.hpp"
#include "ludolab/selfplay/log_schema.hpp"

namespace ludolab {
namespace {

using nlohmann::json;

void require(bool condition, const char* fault) {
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
    " final_position, moves, movers, scores, depths, nodes, microseconds"
    " FROM games WHERE run = ? ORDER BY game_index";

GameRecord game_from(const sqlite::Statement& row, const LoggedRun& run) {
  GameRecord game{.slot = {row.integer(0), row.integer(1), row.integer(2),
                           json::parse(row.text(3)).get<std::vector<int>>()},
                  .seed = static_cast<std::uint64_t>(row.integer(4)),
                  .opening_plies = static_cast<int>(row.integer(5)),
                  .plies = plies_from(row, 10),
                  .reason = row.text(8),
                  .final_position = row.text(9)};
  const auto is_seat = [&](std::int64_t seat) { return seat >= 0 && seat < game.seats(); };
  require(game.seats() <= kMaxSeats, "it has too many seats");
  for (const int player : game.slot.players) {
    require(player >= 0 && player < std::ssize(run.players), "an agent is not in the run");
  }
  for (const Seat winner : json::parse(row.text(6)).get<std::vector<Seat>>()) {
    require(is_seat(winner), "a winner has no seat");
    game.winners |= 1U << winner;
  }
  if (!row.is_null(7)) {
    require(is_seat(row.integer(7)), "the forfeit has no seat");
    game.forfeit = row.integer(7);
  }
  for (const PlyRecord& ply : game.plies) {
    require(ply.mover == kChance || is_seat(ply.mover), "a mover has no seat");
  }
  require(game.opening_plies >= 0 && game.opening_plies <= std::ssize(game.plies),
          "its opening is longer than its moves");
  return game;
}

}  // namespace

LogReader::LogReader(const std::filesystem::path& path) : log_(open_log_for_reading(path)) {}

std::vector<LoggedRun> LogReader::runs() {
  sqlite::Statement row(
      log_,
      "SELECT run, kind, game, game_spec, planned, seed, opening_plies, max_plies,"
      " threads, command, version, processor, started,"
      " (SELECT count(*) FROM games WHERE games.run = runs.run)"
      " FROM runs ORDER BY run");
  sqlite::Statement agent(log_,
                          "SELECT name, spec, weights_hash, file FROM agents"
                          " LEFT JOIN weights ON hash = weights_hash WHERE run = ? ORDER BY agent");
  const auto small = [&](int column) { return static_cast<int>(row.integer(column)); };
  std::vector<LoggedRun> runs;
  while (row.step()) {
    LoggedRun run{{.kind = row.text(1),
                   .game = row.text(2),
                   .game_spec = row.text(3),
                   .settings = {row.integer(4), static_cast<std::uint64_t>(row.integer(5)),
                                small(6), small(7), small(8)},
                   .command = row.text(9),
                   .version = row.text(10),
                   .processor = row.text(11)},
                  row.integer(0),
                  row.integer(13),
                  row.text(12)};
    for (agent.with(run.id); agent.step();) {
      run.players.push_back({agent.text(0), agent.text(1), agent.text(2), agent.text(3)});
    }
    runs.push_back(std::move(run));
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

void LogReader::for_each_game(const LoggedRun& run,
                              const std::function<void(const GameRecord&)>& visit) {
  sqlite::Statement row(log_, kSelectGames);
  const auto damaged = [&](const std::exception& error) {
    return InputError(fmt::format("log {}, run {}, game {} is damaged: {}", log_.name(), run.id,
                                  row.integer(0), error.what()));
  };
  for (row.with(run.id); row.step();) {
    try {
      visit(game_from(row, run));
    } catch (const json::exception& error) {
      throw damaged(error);
    } catch (const InputError& error) {
      throw damaged(error);
    }
  }
}

}  // namespace ludolab
