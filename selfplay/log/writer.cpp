#include "ludolab/selfplay/log/writer.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "ludolab/selfplay/log/json_list.hpp"
#include "ludolab/selfplay/log/run_settings_json.hpp"
#include "ludolab/selfplay/log/schema.hpp"
#include "ludolab/util/safetensors.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

using TextOrNull = JsonListWriter::TextOrNull;

sqlite::Database open_existing_log(const std::filesystem::path& path) {
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
    throw sqlite::FileGone(quote(path.string()));
  }
  return open_log_for_writing(path);
}

/// Each ply's MCTS visit counts, or an empty string if no ply has any.
std::string visits_json(const GameRecord& game) {
  const bool none =
      std::ranges::all_of(game.plies, [](const PlyRecord& ply) { return ply.visits.empty(); });
  return none ? "" : nlohmann::ordered_json(game.column(&PlyRecord::visits)).dump();
}

/// A list with null for an empty text, or an empty string if no ply has one.
std::string_view texts_json(JsonListWriter& writer, const GameRecord& game,
                            std::string PlyRecord::*field) {
  if (std::ranges::all_of(game.plies, [&](const PlyRecord& ply) { return (ply.*field).empty(); })) {
    return "";
  }
  return writer.list(game.plies, [&](const PlyRecord& ply) { return TextOrNull{ply.*field}; });
}

/// An object of the tags, or an empty string if there are none.
std::string tags_json(const GameRecord& game) {
  nlohmann::ordered_json tags;
  for (const Tag& tag : game.tags) {
    tags[tag.name] = tag.value;
  }
  return tags.is_null() ? "" : tags.dump();
}

/// Inserts a run's games. It keeps a buffer for each list, so that a row allocates no memory.
class GameInserter {
 public:
  GameInserter(sqlite::Database& log, std::int64_t run, bool keeps_variations)
      : insert_(log,
                "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''),"
                " nullif(?, ''), ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''), nullif(?, ''),"
                " nullif(?, ''), nullif(?, ''))"),
        run_(run),
        keeps_variations_(keeps_variations) {}

  void insert(const GameRecord& game) {
    const std::vector<PlyRecord>& plies = game.plies;
    insert_
        .with(run_, game.slot.index, game.slot.round, game.slot.rotation, game.seed,
              agents_.list(game.slot.players), winners_.list(game.outcome().winning_seats()),
              game.forfeit, game.reason, game.fault, game.start_position, game.final_position,
              game.opening_plies, moves_.list(plies, &PlyRecord::move),
              movers_.list(plies, &PlyRecord::mover), scores_.list(plies, &PlyRecord::score),
              depths_.list(plies, &PlyRecord::depth), nodes_.list(plies, &PlyRecord::nodes),
              times_.list(plies, &PlyRecord::microseconds), visits_json(game), tags_json(game),
              keeps_variations_ ? texts_json(pvs_, game, &PlyRecord::pv) : "",
              texts_json(own_scores_, game, &PlyRecord::own_score))
        .step();
  }

 private:
  sqlite::Statement insert_;
  std::int64_t run_;
  bool keeps_variations_;
  JsonListWriter agents_, winners_, moves_, movers_, scores_, depths_, nodes_, times_, pvs_,
      own_scores_;
};

}  // namespace

LogWriter::LogWriter(const std::filesystem::path& path, const RunRecord& run)
    : path_(path), log_(open_log_for_writing(path)) {
  log_.transaction([&] {
    const BatchSettings& settings = run.settings;
    std::string book_hash;
    if (!settings.book.empty()) {
      book_hash = fmt::format("{:016x}", hash_text(settings.book));
      sqlite::Statement(log_, "INSERT OR IGNORE INTO books VALUES (?, ?)")
          .with(book_hash, settings.book)
          .step();
    }
    sqlite::Statement(
        log_,
        "INSERT INTO runs (kind, game, game_spec, seats, planned, seed, opening_plies, book_hash,"
        " max_plies, threads, settings, command, folder, version, program_hash, processor)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, ''), ?, ?, ?, ?, ?, ?, ?, ?)")
        .with(run.kind, run.game, run.game_spec, run.seats, settings.games, settings.seed,
              settings.opening_plies, book_hash, settings.max_plies, settings.threads,
              settings_json(run), run.command, run.folder, run.version, run.program_hash,
              run.processor)
        .step();
    run_ = log_.integer_of("SELECT last_insert_rowid()");
    add_players(run);
  });
}

LogWriter::LogWriter(const std::filesystem::path& path, std::int64_t run)
    : path_(path), log_(open_existing_log(path)), run_(run) {}

void LogWriter::add_players(const RunRecord& run) {
  sqlite::Statement add_weights(log_, "INSERT OR IGNORE INTO weights VALUES (?, ?)");
  sqlite::Statement add_agent(
      log_,
      "INSERT INTO agents VALUES (?, ?, ?, ?, nullif(?, ''), nullif(?, ''), nullif(?, '{}'))");
  for (std::size_t index = 0; index < run.players.size(); ++index) {
    const PlayerRecord& player = run.players[index];
    if (const auto& file = player.weights_bytes; file && Safetensors::begins(*file)) {
      add_weights.with(player.weights_hash, sqlite::Blob{*file}).step();
    } else if (file) {
      add_weights.with(player.weights_hash, *file).step();
    }
    add_agent
        .with(run_, index, player.name, player.spec, player.weights_hash, player.engine_name,
              nlohmann::ordered_json(player.engine_files).dump())
        .step();
  }
}

void LogWriter::append(std::span<const GameRecord> games) {
  if (games.empty()) {
    log_.check_in_place();
    return;
  }
  log_.transaction([&] {
    sqlite::Statement next(log_, "SELECT ifnull(max(game_index) + 1, 0) FROM games WHERE run = ?");
    if (next.with(run_).step() && next.integer(0) != games.front().slot.index) {
      throw std::runtime_error(
          fmt::format("log {}: another process is adding games to run {}", log_.name(), run_));
    }
    // Training plays millions of moves, and nobody reads their variations.
    const bool keeps_variations =
        !sqlite::Statement(
             log_,
             "SELECT 1 FROM runs WHERE run = ? AND json_extract(settings, '$.job.workflow') = ?")
             .with(run_, JobStep::kTrain)
             .step();
    GameInserter inserter(log_, run_, keeps_variations);
    for (const GameRecord& game : games) {
      inserter.insert(game);
    }
  });
}

void LogWriter::annotate(const Annotation& annotation) {
  const std::vector<Judgement>& plies = annotation.plies;
  const auto best = [](const Judgement& ply) { return TextOrNull{ply.best}; };
  log_.transaction([&] {
    sqlite::Statement(log_, "INSERT OR REPLACE INTO annotations VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")
        .with(run_, annotation.game, annotation.judge_hash, annotation.judge,
              fmt::format("{}", annotation.threshold), fmt::format("{}", annotation.worst_loss()),
              JsonListWriter().list(plies, &Judgement::score),
              JsonListWriter().list(plies, &Judgement::loss), JsonListWriter().list(plies, best))
        .step();
  });
}

void LogWriter::set_planned(std::int64_t games) {
  sqlite::Statement(log_, "UPDATE runs SET planned = ? WHERE run = ?").with(games, run_).step();
}

void LogWriter::add_note(const std::string& note) {
  sqlite::Statement(log_, "UPDATE runs SET notes = notes || ? || char(10) WHERE run = ?")
      .with(note, run_)
      .step();
}

}  // namespace ludolab
