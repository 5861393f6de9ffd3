#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "ludolab/core/game_record.hpp"
#include "ludolab/selfplay/log/annotation.hpp"
#include "ludolab/selfplay/log/packed_game.hpp"
#include "ludolab/selfplay/log/run_record.hpp"
#include "ludolab/util/sqlite.hpp"

namespace ludolab {

/// Adds one run's games to a log.
class LogWriter {
 public:
  /// Begins a new run.
  LogWriter(const std::filesystem::path& path, const RunRecord& run);
  /// Continues a run that is already in the log.
  LogWriter(const std::filesystem::path& path, std::int64_t run);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::int64_t run() const { return run_; }

  /// Commits games to disk. They must be the next ones in the run.
  void append(std::span<const GameRecord> games);
  void append_packed(std::span<const PackedGame> games);

  /// Replaces any earlier annotation of that game by the same judge.
  void annotate(const Annotation& annotation);

  void set_planned(std::int64_t games);
  /// Records that the run was resumed with a changed setting.
  void add_note(const std::string& note);

 private:
  void add_players(const RunRecord& run);

  std::filesystem::path path_;
  sqlite::Database log_;
  std::int64_t run_ = 0;
};

}  // namespace ludolab
