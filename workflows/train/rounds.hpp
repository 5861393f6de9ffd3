#pragma once

#include <deque>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "ludolab/util/stopwatch.hpp"
#include "ludolab/workflows/fit/regression.hpp"
#include "ludolab/workflows/job/job.hpp"
#include "ludolab/workflows/train/budget.hpp"
#include "ludolab/workflows/train/train.hpp"

namespace ludolab {

/// Runs the rounds of training: self-play, a fit and an SPRT against the incumbent. A round is two
/// steps of the job. One that the log already has is read rather than played again.
class TrainingRounds {
 public:
  /// `settings` supplies the opening plies and the threads.
  TrainingRounds(const TrainConfig& config, const Runtime& runtime, const LoadedGame& game,
                 BatchSettings settings, const WeightsFile& out, Weights initial, Job& job);

  /// Returns nothing if it is stopped first, or if the time left is too short.
  std::optional<TrainingRound> next_round(const std::stop_token& stop);

  /// Returns the weights that the last incumbent must beat: the winner of an earlier final match if
  /// the job has been extended since, and otherwise `initial`.
  [[nodiscard]] Weights weights_to_beat(const Weights& initial) const;

  /// Plays a fixed number of games on new openings, which avoids the optional-stopping bias of an
  /// SPRT's estimate. Returns nothing if the runtime stops it first.
  std::optional<TestResult> final_match(const Weights& trained, const Weights& initial);

  [[nodiscard]] const Weights& incumbent() const { return incumbents_.back(); }

 private:
  [[nodiscard]] RunRecord record_of(std::string_view kind, std::span<const Player> players,
                                    std::int64_t games) const;
  [[nodiscard]] Weights weights_in(const LoggedRun& run) const;
  /// Sets `budget_` for the next round, and returns whether there is time for it.
  bool choose_budget();
  void note_time(Seconds time);
  [[nodiscard]] bool chooses_nodes() const;
  [[nodiscard]] Player player(const Weights& weights, const std::string& name) const;
  [[nodiscard]] TrainingData load_shard(int round, const std::stop_token& stop) const;
  /// Returns nothing if it is stopped first.
  std::optional<Regression> fit_candidate(const std::stop_token& stop);

  const TrainConfig& config_;
  const Runtime& runtime_;
  const LoadedGame& game_;
  BatchSettings settings_;
  Job& job_;
  Regressor regressor_;
  RoundBudget first_budget_ = first_budget(*game_.rules);
  RoundBudget budget_ = first_budget_;
  Stopwatch since_start_;
  RoundBudget largest_ = first_budget_;
  Seconds largest_time_{};  ///< how long that would take, at the speed of the latest round
  int round_ = 0;
  std::int64_t games_ = 0;
  std::deque<Weights> incumbents_;    ///< one for each round in the replay window
  std::vector<TrainingData> shards_;  ///< one for each round from `first_shard_` on
  int first_shard_ = 0;
};

}  // namespace ludolab
