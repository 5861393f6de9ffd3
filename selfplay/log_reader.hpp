#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "ludolab/selfplay/game_record.hpp"
#include "ludolab/selfplay/run_record.hpp"
#include "ludolab/selfplay/sqlite.hpp"

namespace ludolab {

/// Reads a log, also while runs are writing to it. A damaged log gives an InputError.
class LogReader {
 public:
  explicit LogReader(const std::filesystem::path& path);

  /// Oldest first.
  std::vector<LoggedRun> runs();

  /// The run with this id, or else the latest. Throws an InputError if there is none such.
  LoggedRun run(std::optional<std::int64_t> id);

  /// Each attempt at the job with this key, oldest first, as its runs in the order of their steps.
  std::vector<std::vector<LoggedRun>> attempts(std::string_view key);

  /// In game order, one at a time.
  void for_each_game(const LoggedRun& run, const std::function<void(const GameRecord&)>& visit);

 private:
  sqlite::Database log_;
};

}  // namespace ludolab
