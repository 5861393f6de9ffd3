#pragma once

#include <deque>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "ludolab/workflows/fit/dataset.hpp"
#include "ludolab/workflows/job/job.hpp"
#include "ludolab/workflows/train/train.hpp"

namespace ludolab {

/// Self-play, a fit and an SPRT against the incumbent, round after round. A round is two steps of
/// the job, so a round that the log has is only read.
class TrainingRounds {
 public:
  /// `settings` has the opening's plies and the threads.
  TrainingRounds(const TrainConfig& config, const Runtime& runtime, const LoadedGame& game,
                 BatchSettings settings, Weights initial, Job& job);

  /// Returns nothing if it is stopped first.
  std::optional<TrainingRound> next_round(const std::stop_token& stop);

  /// What the last incumbent must beat: the weights that won an earlier final match, if the job has
  /// been extended since, and else `initial`.
  [[nodiscard]] Weights weights_to_beat(const Weights& initial) const;

  /// A match of fixed length on new openings, and so without the bias of a test that stops when it
  /// is ahead. Returns nothing if the runtime stops it first.
  std::optional<TestResult> final_match(const Weights& trained, const Weights& initial);

  [[nodiscard]] const Weights& incumbent() const { return incumbents_.back(); }

 private:
  [[nodiscard]] RunRecord record_of(std::string_view kind, std::span<const Player> players,
                                    std::int64_t games) const;
  [[nodiscard]] Weights weights_in(const LoggedRun& run) const;
  [[nodiscard]] Player player(const Weights& weights, const std::string& name) const;
  [[nodiscard]] TrainingData load_shard(int round) const;
  Weights fit_candidate(const std::stop_token& stop);

  const TrainConfig& config_;
  const Runtime& runtime_;
  const LoadedGame& game_;
  BatchSettings settings_;
  Job& job_;
  int round_ = 0;
  std::int64_t games_ = 0;
  std::deque<Weights> incumbents_;    ///< of the rounds in the replay window
  std::vector<TrainingData> shards_;  ///< one for each round from `first_shard_` on
  int first_shard_ = 0;
};

}  // namespace ludolab
