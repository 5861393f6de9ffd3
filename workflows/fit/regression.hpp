#pragma once

#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "ludolab/workflows/fit/dataset.hpp"
#include "ludolab/workflows/fit/fit_options.hpp"
#include "ludolab/workflows/runtime.hpp"

namespace ludolab {

/// Fitted weights, and how well they predict the held-out games.
struct Regression {
  Weights weights;                    ///< rounded as their file has them
  std::vector<std::size_t> constant;  ///< named features that never differ between the seats
  std::size_t fitted_positions = 0;
  std::size_t held_out_positions = 0;
  std::int64_t steps = 0;
  double loss_before = 0;  ///< the mean cross-entropy on the held-out positions
  double loss_after = 0;

  // Only a network's fit has these.
  std::optional<double> training_loss;       ///< on the fitted positions
  std::optional<double> quantisation_error;  ///< the mean change of an evaluation, in log-odds
};

/// Fits weights of the kind that an output file is for: linear ones by logistic regression (Texel
/// tuning), or a network by AdamW. All that it is given must outlive it.
struct Regressor {
  const Runtime& runtime;
  const LoadedGame& game;
  const FitOptions& options;
  const WeightsFile& out;
  int threads = 1;
  std::uint64_t seed = 0;
  int most_steps = FitSettings().most_steps;  ///< of L-BFGS
  int checkpoints = 0;            ///< one for each network's fit since they were last removed
  bool estimates_errors = false;  ///< gives linear weights their standard errors
  /// If set, those come from this many refits, and not from the sandwich estimator.
  std::optional<int> resamples{};

  /// Returns the weights in the shape from which a fit starts.
  [[nodiscard]] Weights shaped(const Weights& weights) const;

  /// Labels the runs' games for a fit from the `shaped` weights.
  [[nodiscard]] TrainingData load(LogReader& log, std::span<const LoggedRun> runs,
                                  const LabelSettings& labels, const Weights& weights,
                                  int hold_out_one_in, const std::stop_token& stop) const;

  /// Throws Interrupted after a stop.
  [[nodiscard]] Regression fit(std::span<const TrainingData> data, const Weights& start,
                               const std::stop_token& stop);

  /// Call this once the results of the fits are safe.
  void remove_checkpoints();
};

}  // namespace ludolab
