#pragma once

#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "ludolab/eval/fit/labels.hpp"
#include "ludolab/eval/fit/training_set.hpp"
#include "ludolab/eval/nnue/train/game_shard.hpp"
#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab {

inline constexpr int kHoldOutOneIn = 5;

/// Labelled positions, in the form for a linear fit or in that for a network.
struct Shards {
  std::vector<TrainingSet> features;
  std::vector<GameShard> games;

  [[nodiscard]] std::size_t positions() const;
};

/// Logged games as a training set, and a held-out set that validates the fit.
/// The split is by game, since a game's positions share one result.
struct TrainingData {
  Shards fitted;
  Shards held_out;
  std::int64_t fitted_games = 0;
  std::int64_t held_out_games = 0;
  std::int64_t skipped_games = 0;  ///< repeats, forfeits, and games that reached the ply cap
};

/// Lists the shards of one part and one form that have positions.
template <class Shard>
std::vector<const Shard*> shards_of(std::span<const TrainingData> data, Shards TrainingData::*part,
                                    std::vector<Shard> Shards::*form) {
  std::vector<const Shard*> list;
  for (const TrainingData& some : data) {
    for (const Shard& shard : some.*part.*form) {
      if (shard.positions() > 0) {
        list.push_back(&shard);
      }
    }
  }
  return list;
}

/// How games become labelled positions.
struct DatasetConfig {
  const AnyGame& game;
  const AnyFeatures& features;
  const Oracle& oracle;
  LabelSettings labels;
  SharedWeights weights;  ///< set a linear fit's shape, and evaluate for TD(λ)
  bool for_a_network = false;
  int hold_out_one_in = kHoldOutOneIn;
  int threads = 1;
  std::stop_token stop;
};

/// How often to label the games and fit to them. TD(λ)'s targets depend on the weights, unless they
/// come from the logged scores alone.
inline int sweeps_for(const LabelSettings& labels) {
  constexpr int kTdSweeps = 3;
  return labels.lambda && labels.scores < 1 ? kTdSweeps : 1;
}

class TooFewGames : public InputError {
 public:
  using InputError::InputError;
};

/// Leaves out the random openings. Throws TooFewGames if nothing can be fitted to the games, and
/// Interrupted after a stop.
TrainingData load_training_data(LogReader& log, std::span<const LoggedRun> runs,
                                const DatasetConfig& config);

}  // namespace ludolab
