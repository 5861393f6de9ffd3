#include "ludolab/selfplay/log/writer.hpp"

#include <optional>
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

sqlite::Database open_existing_log(const std::filesystem::path& path) {
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
    throw sqlite::FileGone(quote(path.string()));
  }
  return open_log_for_writing(path);
}

std::optional<sqlite::BorrowedText> null_if_empty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(sqlite::BorrowedText{text});
}

void insert_game(sqlite::Statement& insert, std::int64_t run, const PackedGame& packed,
                 bool keeps_variations) {
  using enum PackedGame::Column;
  const GameRecord& game = packed.record();
  const auto json = [&](PackedGame::Column column) { return null_if_empty(packed.json(column)); };
  insert
      .with(run, game.slot.index, game.slot.round, game.slot.rotation, game.seed, json(kAgents),
            json(kWinners), game.forfeit, sqlite::BorrowedText{game.reason},
            null_if_empty(game.fault), null_if_empty(game.start_position),
            sqlite::BorrowedText{game.final_position}, game.opening_plies, json(kMoves),
            json(kMovers), json(kScores), json(kDepths), json(kNodes), json(kMicroseconds),
            json(kVisits), json(kTags), keeps_variations ? json(kPvs) : std::nullopt,
            json(kOwnScores))
      .step();
}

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
  append_packed(std::vector<PackedGame>(games.begin(), games.end()));
}

void LogWriter::append_packed(std::span<const PackedGame> games) {
  if (games.empty()) {
    log_.check_in_place();
    return;
  }
  log_.transaction([&] {
    sqlite::Statement next(log_, "SELECT ifnull(max(game_index) + 1, 0) FROM games WHERE run = ?");
    if (next.with(run_).step() && next.integer(0) != games.front().record().slot.index) {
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
    sqlite::Statement insert(log_,
                             "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
                             "?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (const PackedGame& game : games) {
      insert_game(insert, run_, game, keeps_variations);
    }
  });
}

void LogWriter::annotate(const Annotation& annotation) {
  const std::vector<Judgement>& plies = annotation.plies;
  const auto best = [](const Judgement& ply) { return JsonListWriter::TextOrNull{ply.best}; };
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
