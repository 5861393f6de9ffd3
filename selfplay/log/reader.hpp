#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "ludolab/core/game_record.hpp"
#include "ludolab/selfplay/log/annotation.hpp"
#include "ludolab/selfplay/log/run_record.hpp"
#include "ludolab/util/sqlite.hpp"

namespace ludolab {

/// Reads a log, also while runs are writing to it. A damaged log gives an InputError.
class LogReader {
 public:
  explicit LogReader(const std::filesystem::path& path);

  [[nodiscard]] const std::string& name() const { return log_.name(); }

  /// All runs, oldest first.
  std::vector<LoggedRun> runs();

  /// The run with this id, or the latest if `id` is empty. Throws an InputError if there is no such
  /// run.
  LoggedRun run(std::optional<std::int64_t> id);

  /// The final matches of the attempt that begins with `first_step`, oldest first.
  std::vector<LoggedRun> final_matches(const LoggedRun& first_step);
  /// Each attempt at the job with this key, oldest first, as its runs in the order of their steps.
  std::vector<std::vector<LoggedRun>> attempts(std::string_view key);

  /// Whether any move of the run has a score.
  bool has_scores(const LoggedRun& run);

  TagSummary tag_summary(const LoggedRun& run);

  /// Throws an InputError if the run has no such game.
  GameRecord game(const LoggedRun& run, std::int64_t index);

  /// Visits a run's games in order. No lock is held during a visit, so a slow visitor blocks no
  /// writer.
  void for_each_game(const LoggedRun& run, const std::function<void(const GameRecord&)>& visit);

  /// A game's annotation by the judge with this hash or, if that is empty, its latest one.
  std::optional<Annotation> annotation(const LoggedRun& run, const GameRecord& game,
                                       std::string_view judge_hash = {});
  /// The games whose latest annotations have the costliest blunders, worst first.
  std::vector<std::int64_t> games_with_blunders(const LoggedRun& run, int most);

 private:
  [[nodiscard]] std::int64_t version() { return log_.integer_of("PRAGMA user_version"); }
  /// The runs that meet an SQL condition with one parameter.
  template <class Value>
  std::vector<LoggedRun> runs_where(std::string_view condition, const Value& value);
  std::vector<LoggedRun> job_runs(std::string_view key);
  std::shared_ptr<const std::string> weights_bytes(const std::string& hash);

  sqlite::Database log_;
  std::map<std::string, std::shared_ptr<const std::string>> weights_;  ///< by hash
};

}  // namespace ludolab
