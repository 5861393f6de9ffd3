#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ludolab/eval/fit/labels.hpp"
#include "ludolab/eval/fit/training_set.hpp"
#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab {

inline constexpr int kHoldOutOneIn = 5;

/// Logged games as positions to fit to, and others to judge the fit by.
/// The split is by game, since a game's positions share one result.
struct TrainingData {
  std::vector<TrainingSet> fitted;
  std::vector<TrainingSet> held_out;
  std::int64_t fitted_games = 0;
  std::int64_t held_out_games = 0;
  std::int64_t skipped_games = 0;  ///< repeats, forfeits, and games that reached the ply cap
};

/// What is to be learnt from the games.
struct DatasetConfig {
  const AnyGame& game;
  const AnyFeatures& features;
  const Oracle& oracle;
  LabelSettings labels;
  std::span<const double> weights;  ///< the fit has their shape, and TD(λ) their evaluation
  int hold_out_one_in = kHoldOutOneIn;
  int threads = 1;
};

class TooFewGames : public InputError {
 public:
  using InputError::InputError;
};

/// Leaves out the random openings. Throws TooFewGames if the games can teach nothing.
TrainingData load_training_data(LogReader& log, std::span<const LoggedRun> runs,
                                const DatasetConfig& config);

/// Adds those that have positions.
void add_sets(TrainingSets& list, const std::vector<TrainingSet>& sets);

}  // namespace ludolab
