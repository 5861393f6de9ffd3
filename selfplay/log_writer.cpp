#include "ludolab/selfplay/log_writer.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

#include "ludolab/selfplay/log_schema.hpp"

namespace ludolab {
namespace {

using nlohmann::json;

std::string scores_text(const GameRecord& game) {
  constexpr double kPrecision = 1e6;
  json scores = json::array();
  for (const PlyRecord& ply : game.plies) {
    scores.push_back(ply.score ? json(std::round(*ply.score * kPrecision) / kPrecision) : json());
  }
  return scores.dump();
}

}  // namespace

LogWriter::LogWriter(const std::filesystem::path& path, const RunRecord& run)
    : log_(open_log_for_writing(path)) {
  log_.transaction([&] {
    const BatchSettings& settings = run.settings;
    sqlite::Statement(log_,
                      "INSERT INTO runs (kind, game, game_spec, planned, seed, opening_plies,"
                      " max_plies, threads, command, version, processor)"
                      " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
        .with(run.kind, run.game, run.game_spec, settings.games, settings.seed,
              settings.opening_plies, settings.max_plies, settings.threads, run.command,
              run.version, run.processor)
        .step();
    run_ = log_.integer_of("SELECT last_insert_rowid()");
    sqlite::Statement add_weights(log_, "INSERT OR IGNORE INTO weights VALUES (?, ?)");
    sqlite::Statement add_agent(log_, "INSERT INTO agents VALUES (?, ?, ?, ?, nullif(?, ''))");
    for (std::size_t index = 0; index < run.players.size(); ++index) {
      const PlayerRecord& player = run.players[index];
      if (!player.weights_hash.empty()) {
        add_weights.with(player.weights_hash, player.weights_text).step();
      }
      add_agent.with(run_, index, player.name, player.spec, player.weights_hash).step();
    }
  });
}

void LogWriter::append(std::span<const GameRecord> games) {
  if (games.empty()) {
    return;
  }
  log_.transaction([&] {
    sqlite::Statement add_game(
        log_, "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (const GameRecord& game : games) {
      const auto column = [&](auto field) { return json(game.column(field)).dump(); };
      add_game
          .with(run_, game.slot.index, game.slot.round, game.slot.rotation, game.seed,
                json(game.slot.players).dump(), json(game.outcome().winning_seats()).dump(),
                game.forfeit, game.reason, game.final_position, game.opening_plies,
                column(&PlyRecord::move), column(&PlyRecord::mover), scores_text(game),
                column(&PlyRecord::depth), column(&PlyRecord::nodes),
                column(&PlyRecord::microseconds))
          .step();
    }
  });
}

}  // namespace ludolab
