#include "ludolab/selfplay/log/reader.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "ludolab/selfplay/log/run_settings_json.hpp"
#include "ludolab/selfplay/log/schema.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

// The whole layer uses this one JSON type, since each type takes seconds to compile.
using Json = nlohmann::ordered_json;

constexpr std::size_t kPliesPerChunk = 5000;
constexpr std::int64_t kNoMoreGames = std::numeric_limits<std::int64_t>::max();

void check_intact(bool condition, const char* fault) {
  if (!condition) {
    throw InputError(fault);
  }
}

Json parse_column(const sqlite::Statement& row, int column) {
  const std::string text = row.text(column);
  return Json::parse(text);
}

std::optional<double> real_or_null(const Json& value) {
  return value.is_null() ? std::nullopt : std::optional(value.get<double>());
}

std::string text_or_null(const Json& value) {
  return value.is_null() ? "" : value.get<std::string>();
}

void read_texts(const sqlite::Statement& row, int column, std::string PlyRecord::*field,
                std::vector<PlyRecord>& plies) {
  if (!row.is_null(column)) {
    const Json texts = parse_column(row, column);
    for (std::size_t ply = 0; ply < plies.size(); ++ply) {
      plies[ply].*field = text_or_null(texts.at(ply));
    }
  }
}

std::vector<PlyRecord> plies_from(const sqlite::Statement& row, int first_column) {
  const auto column = [&](int offset) { return parse_column(row, first_column + offset); };
  const Json moves = column(0);
  const Json movers = column(1);
  const Json scores = column(2);
  const Json depths = column(3);
  const Json nodes = column(4);
  const Json times = column(5);
  std::vector<PlyRecord> plies;
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    plies.push_back({moves.at(ply), movers.at(ply), real_or_null(scores.at(ply)), depths.at(ply),
                     nodes.at(ply), times.at(ply)});
  }
  return plies;
}

std::string select_games(std::int64_t version) {
  return fmt::format(
      "SELECT game_index, round, rotation, agents, seed, opening_plies, winners, forfeit, reason,"
      " final_position, moves, movers, scores, depths, nodes, microseconds, fault,"
      " start_position, {}, {}, {}"
      " FROM games WHERE run = ? AND game_index >= ? ORDER BY game_index",
      version > 1 ? "visits" : "NULL", version > 2 ? "tags" : "NULL",
      version > 3 ? "pvs, own_scores" : "NULL, NULL");
}

GameRecord game_from(const sqlite::Statement& row, const LoggedRun& run) {
  GameRecord game{.slot = {row.integer(0), row.integer(1), row.integer(2),
                           parse_column(row, 3).get<std::vector<int>>()},
                  .seed = static_cast<std::uint64_t>(row.integer(4)),
                  .start_position = row.text(17),
                  .opening_plies = static_cast<int>(row.integer(5)),
                  .plies = plies_from(row, 10),
                  .reason = row.text(8),
                  .fault = row.text(16),
                  .final_position = row.text(9)};
  if (!row.is_null(18)) {
    const Json visits = parse_column(row, 18);
    for (std::size_t ply = 0; ply < game.plies.size(); ++ply) {
      visits.at(ply).get_to(game.plies[ply].visits);
    }
  }
  if (!row.is_null(19)) {
    const Json tags = parse_column(row, 19);
    for (const auto& [name, value] : tags.get_ref<const Json::object_t&>()) {
      game.tags.push_back({name, value.get<std::string>()});
    }
  }
  read_texts(row, 20, &PlyRecord::pv, game.plies);
  read_texts(row, 21, &PlyRecord::own_score, game.plies);
  const auto is_seat = [&](std::int64_t seat) { return seat >= 0 && seat < game.seats(); };
  check_intact(game.seats() == run.seats, "it has other seats than its run");
  for (const int player : game.slot.players) {
    check_intact(player >= 0 && player < std::ssize(run.players), "an agent is not in the run");
  }
  for (const Seat winner : parse_column(row, 6).get<std::vector<Seat>>()) {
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
    " FROM runs WHERE {} ORDER BY run";
constexpr std::string_view kSelectAgents =
    "SELECT name, spec, weights_hash, engine_name, ifnull(engine_files, '{}') FROM agents"
    " WHERE run = ? ORDER BY agent";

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
    run.players.push_back({agent.text(0), agent.text(1), agent.text(2), nullptr, agent.text(3),
                           parse_column(agent, 4).get<std::map<std::string, std::string>>()});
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
void report_damage(Place place, Read read) {
  const auto damaged = [&](const std::exception& error) {
    return InputError(fmt::format("{} is damaged: {}", place(), error.what()));
  };
  try {
    read();
  } catch (const Json::exception& error) {
    throw damaged(error);
  } catch (const InputError& error) {
    throw damaged(error);
  }
}

}  // namespace

LogReader::LogReader(const std::filesystem::path& path) : log_(open_log_for_reading(path)) {}

std::shared_ptr<const std::string> LogReader::weights_bytes(const std::string& hash) {
  auto& text = weights_[hash];
  if (!text && !hash.empty()) {
    sqlite::Statement row(log_, "SELECT file FROM weights WHERE hash = ?");
    text = std::make_shared<const std::string>(row.with(hash).step() ? row.bytes(0) : "");
  }
  return text;
}

template <class Value>
std::vector<LoggedRun> LogReader::runs_where(std::string_view condition, const Value& value) {
  sqlite::Statement row(log_, fmt::format(kSelectRuns, condition));
  sqlite::Statement agent(log_, kSelectAgents);
  const auto place = [&] { return fmt::format("log {}, run {}", log_.name(), row.integer(0)); };
  std::vector<LoggedRun> runs;
  for (row.with(value); row.step();) {
    report_damage(place, [&] { runs.push_back(run_from(row, agent)); });
    for (PlayerRecord& player : runs.back().players) {
      player.weights_bytes = weights_bytes(player.weights_hash);
    }
  }
  return runs;
}

std::vector<LoggedRun> LogReader::runs() { return runs_where("?", true); }

LoggedRun LogReader::run(std::optional<std::int64_t> id) {
  const std::int64_t latest = log_.integer_of("SELECT max(run) FROM runs");
  std::vector<LoggedRun> found = runs_where("run = ?", id.value_or(latest));
  if (found.empty()) {
    throw InputError(latest == 0 ? fmt::format("log {} has no runs", log_.name())
                                 : fmt::format("log {} has no run {}; its latest is {}",
                                               log_.name(), id.value_or(0), latest));
  }
  return std::move(found.front());
}

std::vector<LoggedRun> LogReader::job_runs(std::string_view key) {
  return runs_where("iif(json_valid(settings), json_extract(settings, '$.job.key'), NULL) = ?",
                    key);
}

std::vector<LoggedRun> LogReader::final_matches(const LoggedRun& first_step) {
  std::vector<LoggedRun> matches;
  for (LoggedRun& run : job_runs(first_step.job->key)) {
    if (run.id > first_step.id && run.job->step == 0) {
      break;
    }
    if (run.id > first_step.id && run.job->step == JobStep::kFinalMatch) {
      matches.push_back(std::move(run));
    }
  }
  return matches;
}

std::vector<std::vector<LoggedRun>> LogReader::attempts(std::string_view key) {
  std::vector<std::vector<LoggedRun>> all;
  for (LoggedRun& run : job_runs(key)) {
    if (run.job->step == 0) {
      all.emplace_back();
    }
    if (!all.empty() && run.job->step == std::ssize(all.back())) {
      all.back().push_back(std::move(run));
    }
  }
  return all;
}

bool LogReader::has_scores(const LoggedRun& run) {
  return sqlite::Statement(log_, "SELECT 1 FROM games WHERE run = ? AND scores GLOB '*[0-9]*'")
      .with(run.id)
      .step();
}

TagSummary LogReader::tag_summary(const LoggedRun& run) {
  if (run.kind != kImportRun || version() < 3) {
    return {};
  }
  const auto distinct = [&](std::string_view query) {
    sqlite::Statement row(
        log_, fmt::format("WITH tagged AS (SELECT iif(json_valid(tags), tags, NULL) AS tags"
                          " FROM games WHERE run = ?) SELECT DISTINCT {}",
                          query));
    std::vector<std::string> values;
    for (row.with(run.id); row.step();) {
      values.push_back(row.text(0));
    }
    return values;
  };
  return {distinct("key FROM tagged, json_each(tags)"),
          distinct("json_extract(tags, '$.Event') AS event FROM tagged WHERE event NOT NULL"),
          distinct("substr(json_extract(tags, '$.Date'), 1, 4) FROM tagged")};
}

std::optional<Annotation> LogReader::annotation(const LoggedRun& run, const GameRecord& game,
                                                std::string_view judge_hash) {
  if (version() < 4) {
    return std::nullopt;
  }
  sqlite::Statement row(log_,
                        "SELECT judge_hash, judge, threshold, scores, losses, best FROM annotations"
                        " WHERE run = ? AND game_index = ? AND ifnull(?, '') IN (judge_hash, '')"
                        " ORDER BY rowid DESC");
  if (!row.with(run.id, game.slot.index, judge_hash).step()) {
    return std::nullopt;
  }
  Annotation found{game.slot.index, row.text(0), row.text(1)};
  const auto place = [&] {
    return fmt::format("log {}, run {}, the annotation of game {}", log_.name(), run.id,
                       found.game);
  };
  report_damage(place, [&] {
    parse_column(row, 2).get_to(found.threshold);
    const Json scores = parse_column(row, 3);
    const Json losses = parse_column(row, 4);
    const Json best = parse_column(row, 5);
    for (std::size_t ply = 0; ply < game.plies.size(); ++ply) {
      found.plies.push_back(
          {real_or_null(scores.at(ply)), real_or_null(losses.at(ply)), text_or_null(best.at(ply))});
    }
  });
  return found;
}

std::vector<std::int64_t> LogReader::games_with_blunders(const LoggedRun& run, int most) {
  std::vector<std::int64_t> games;
  if (version() < 4) {
    return games;
  }
  // With max(), SQLite takes the other columns from the row that has the maximum.
  sqlite::Statement row(log_,
                        "SELECT game_index FROM (SELECT game_index, worst_loss, threshold,"
                        " max(rowid) FROM annotations WHERE run = ? GROUP BY game_index)"
                        " WHERE worst_loss >= threshold"
                        " ORDER BY worst_loss DESC, game_index LIMIT ?");
  for (row.with(run.id, most); row.step();) {
    games.push_back(row.integer(0));
  }
  return games;
}

GameRecord LogReader::game(const LoggedRun& run, std::int64_t index) {
  sqlite::Statement row(log_, select_games(version()));
  if (!row.with(run.id, index).step() || row.integer(0) != index) {
    throw InputError(fmt::format("run {} has {}, which count from 0, and no game {}", run.id,
                                 count_of(run.games, "game"), index));
  }
  GameRecord found;
  report_damage([&] { return fmt::format("log {}, run {}, game {}", log_.name(), run.id, index); },
                [&] { found = game_from(row, run); });
  return found;
}

void LogReader::for_each_game(const LoggedRun& run,
                              const std::function<void(const GameRecord&)>& visit) {
  sqlite::Statement row(log_, select_games(version()));
  std::int64_t index = 0;
  const auto place = [&] {
    return fmt::format("log {}, run {}, game {}", log_.name(), run.id, index);
  };
  std::vector<GameRecord> games;
  for (std::int64_t next = std::numeric_limits<std::int64_t>::min(); next != kNoMoreGames;) {
    row.with(run.id, std::exchange(next, kNoMoreGames));
    for (std::size_t plies = 0; row.step(); plies += games.back().plies.size() + 1) {
      index = row.integer(0);
      if (plies > kPliesPerChunk) {
        next = index;
        break;
      }
      report_damage(place, [&] { games.push_back(game_from(row, run)); });
    }
    row.restart();
    for (const GameRecord& game : std::exchange(games, {})) {
      index = game.slot.index;
      report_damage(place, [&] { visit(game); });
    }
  }
}

}  // namespace ludolab
