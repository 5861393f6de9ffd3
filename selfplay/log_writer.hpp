#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "ludolab/selfplay/game_record.hpp"
#include "ludolab/selfplay/run_record.hpp"
#include "ludolab/selfplay/sqlite.hpp"

namespace ludolab {

/// Adds a new run, and then its games, to a log.
class LogWriter {
 public:
  LogWriter(const std::filesystem::path& path, const RunRecord& run);

  [[nodiscard]] std::int64_t run() const { return run_; }

  /// When this returns, the games are on the disk.
  void append(std::span<const GameRecord> games);

 private:
  sqlite::Database log_;
  std::int64_t run_ = 0;
};

}  // namespace ludolab
