#pragma once

#include <cstdint>
#include <span>

#include "ludolab/core/any_game.hpp"
#include "ludolab/eval/any_features.hpp"
#include "ludolab/eval/training_set.hpp"
#include "ludolab/selfplay/log_reader.hpp"

namespace ludolab {

/// Logged games as positions to fit to, and others to judge the fit by.
/// The split is by game, since a game's positions share one result.
struct TrainingData {
  TrainingSet fitted;
  TrainingSet held_out;
  std::int64_t fitted_games = 0;
  std::int64_t held_out_games = 0;
  std::int64_t skipped_games = 0;  ///< repeats, forfeits, and games that reached the ply cap
};

/// Leaves out the random openings. Throws an InputError if the games can teach nothing.
TrainingData load_training_data(LogReader& log, std::span<const LoggedRun> runs,
                                const AnyGame& game, const AnyFeatures& features);

}  // namespace ludolab
