#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "ludolab/eval/nnue/train/game_shard.hpp"
#include "ludolab/eval/nnue/train/minibatch.hpp"

namespace ludolab {

/// Streams minibatches from shards, by replaying their games in a shuffled order.
///
/// Neighbouring positions are alike, so an epoch passes over the games several times, and takes
/// another share of each game's positions each time. A minibatch depends only on its number and the
/// seed, so training resumes exactly, and is the same on any number of threads.
class MinibatchSampler {
 public:
  /// `blank` is an empty minibatch. The shards must have a position.
  MinibatchSampler(const AnyGame& game, const GameShards& shards, Minibatch blank,
                   std::size_t symmetries, std::uint64_t seed);

  [[nodiscard]] std::int64_t batches_in_an_epoch() const { return kPasses * batches_in_a_pass_; }

  /// The result is valid until the next call. Each position is under a random symmetry.
  const Minibatch& minibatch(std::int64_t number, int threads);

  using Visit = std::function<void(const AnyState&, const SeatValues& targets, std::size_t image)>;
  /// Visits the positions of a minibatch, with the symmetry that it gives each.
  void for_each_position(std::int64_t number, const Visit& visit);

 private:
  static constexpr int kPasses = 8;

  struct GameIndex {
    std::uint32_t shard;
    std::uint32_t game;
  };

  /// Shuffles the games for the pass that the minibatch is in, and returns its share of them.
  std::span<const GameIndex> games_of(std::int64_t number);
  void replay(std::span<const GameIndex> games, const Visit& visit) const;

  const AnyGame& game_;
  GameShards shards_;
  AnyState start_;
  std::size_t symmetries_;
  std::uint64_t seed_;
  std::int64_t batches_in_a_pass_ = 1;
  std::int64_t pass_ = -1;
  std::vector<GameIndex> order_;
  std::vector<Minibatch> parts_;
  Minibatch batch_;
};

}  // namespace ludolab
