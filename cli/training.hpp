#pragma once

#include <deque>
#include <stop_token>
#include <string>

#include "ludolab/cli/fit_args.hpp"
#include "ludolab/cli/job.hpp"
#include "ludolab/cli/machine.hpp"
#include "ludolab/cli/weights_trial.hpp"
#include "ludolab/selfplay/log/scoreboard.hpp"
#include "ludolab/stats/ratings.hpp"
#include "ludolab/workflows/fit/dataset.hpp"

namespace ludolab::cli {

/// All that decides what training learns.
struct TrainingPlan {
  std::string agent = "auto:nodes=1000";
  std::int64_t games = 1000;
  std::int64_t test_games = 1000;
  double explore = 0.05;
  int opening_plies = 0;
  int window = 4;  ///< rounds whose games a fit learns from
  LabelSettings labels{.lambda = 0.7, .scores = 1, .margins = true, .exact = true};
  FitArgs fitting;
  Sprt sprt;

  [[nodiscard]] std::string identity() const;
};

struct TrainingRound {
  std::int64_t games = 0;
  std::int64_t test_run = 0;
  std::int64_t test_games = 0;
  Rating rating;  ///< of the candidate against the incumbent
  double llr = 0;
  Sprt::Verdict verdict = Sprt::Verdict::kUndecided;
  bool is_new = false;  ///< the log did not have its end yet

  [[nodiscard]] bool accepted() const { return verdict == Sprt::Verdict::kH1; }
};

/// Self-play, a fit and an SPRT against the incumbent, round after round. A round is two steps of
/// the job, so those that the log has are only read.
class Training {
 public:
  Training(const Context& context, const LoadedGame& game, const TrainingPlan& plan,
           Weights initial, Job& job, std::string log, int threads);

  /// Gives nothing if it is stopped first.
  std::optional<TrainingRound> next_round(const std::stop_token& stop);

  /// What the last incumbent must beat: the weights that won an earlier final match, if the job has
  /// been extended since, and else `initial`.
  [[nodiscard]] Weights weights_to_beat(const Weights& initial) const;

  /// A match of fixed length on new openings, and so without the bias of a test that stops when it
  /// is ahead. Gives nothing if it is stopped first.
  std::optional<MatchResult> final_match(const Weights& trained, const Weights& initial,
                                         const std::stop_token& stop);

  [[nodiscard]] const Weights& incumbent() const { return incumbents_.back(); }

 private:
  std::optional<Scoreboard> complete(int step, std::span<const Player> players, RunRecord record,
                                     const std::stop_token& stop);
  [[nodiscard]] Weights weights_in(const LoggedRun& run) const;
  const TrainingData& lesson(int round);
  Weights fit_candidate(const std::stop_token& stop);
  [[nodiscard]] Player player(const Weights& weights, const std::string& name) const;

  const Context& context_;
  const LoadedGame& game_;
  const TrainingPlan& plan_;
  Job& job_;
  std::string log_;
  int threads_;
  int round_ = 0;
  std::int64_t games_ = 0;
  std::deque<Weights> incumbents_;       ///< of the rounds in the window
  std::map<int, TrainingData> lessons_;  ///< by round
};

}  // namespace ludolab::cli
