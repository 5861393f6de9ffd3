#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "ludolab/core/game_record.hpp"
#include "ludolab/selfplay/log/run_record.hpp"
#include "ludolab/util/sqlite.hpp"

namespace ludolab {

/// Reads a log, also while runs are writing to it. A damaged log gives an InputError.
class LogReader {
 public:
  explicit LogReader(const std::filesystem::path& path);

  [[nodiscard]] const std::string& name() const { return log_.name(); }

  /// Oldest first.
  std::vector<LoggedRun> runs();

  /// The run with this id, or else the latest. Throws an InputError if there is none such.
  LoggedRun run(std::optional<std::int64_t> id);

  /// Those of the attempt that begins with this step, oldest first.
  std::vector<LoggedRun> final_matches(const LoggedRun& first_step);
  /// Each attempt at the job with this key, oldest first, as its runs in the order of their steps.
  std::vector<std::vector<LoggedRun>> attempts(std::string_view key);

  /// Whether any move of the run has a score.
  bool has_scores(const LoggedRun& run);

  /// In game order, one at a time. No lock is held during a visit, so a slow one holds up no run.
  void for_each_game(const LoggedRun& run, const std::function<void(const GameRecord&)>& visit);

 private:
  /// Those that meet an SQL condition with one parameter.
  template <class Value>
  std::vector<LoggedRun> runs_where(std::string_view condition, const Value& value);
  std::vector<LoggedRun> job_runs(std::string_view key);
  std::shared_ptr<const std::string> weights_text(const std::string& hash);

  sqlite::Database log_;
  std::map<std::string, std::shared_ptr<const std::string>> weights_;  ///< by hash
};

}  // namespace ludolab
