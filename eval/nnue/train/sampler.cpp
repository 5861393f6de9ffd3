#include "ludolab/eval/nnue/train/sampler.hpp"

#include <algorithm>
#include <utility>

namespace ludolab {

MinibatchSampler::MinibatchSampler(const AnyGame& game, const GameShards& shards, Minibatch blank,
                                   std::size_t symmetries, std::uint64_t seed)
    : game_(game),
      shards_(shards),
      start_(game.start()),
      symmetries_(symmetries),
      seed_(seed),
      batch_(std::move(blank)) {
  std::size_t positions = 0;
  std::size_t games = 0;
  for (const GameShard* shard : shards) {
    positions += shard->positions();
    games += shard->games();
  }
  // A small data set gets small minibatches, so that it still has many steps.
  const std::size_t size = std::clamp<std::size_t>(positions / 512, 256, 4096);
  batches_in_a_pass_ = std::clamp<std::int64_t>(positions / (kPasses * size), 1, games);
}

std::span<const MinibatchSampler::GameIndex> MinibatchSampler::games_of(std::int64_t number) {
  if (std::exchange(pass_, number / batches_in_a_pass_) != number / batches_in_a_pass_) {
    order_.clear();
    for (std::uint32_t shard = 0; shard < shards_.size(); ++shard) {
      for (std::uint32_t game = 0; game < shards_[shard]->games(); ++game) {
        order_.push_back({shard, game});
      }
    }
    Random(combine(seed_, pass_)).shuffle(order_);
  }
  const auto border = [&](std::int64_t batch) {
    return order_.begin() + batch * std::ssize(order_) / batches_in_a_pass_;
  };
  return {border(number % batches_in_a_pass_), border(number % batches_in_a_pass_ + 1)};
}

void MinibatchSampler::replay(std::span<const GameIndex> games, const Visit& visit) const {
  for (const auto [index, game] : games) {
    const GameShard& shard = *shards_[index];
    // The same stream in each pass of an epoch gives every position exactly one pass.
    Random random(combine(combine(combine(seed_, pass_ / kPasses), index), game));
    AnyState state = shard.start(game).empty() ? start_ : game_.parse_position(shard.start(game));
    const std::span moves = shard.moves(game);
    for (std::size_t ply = 0; ply < moves.size(); game_.play(state, moves[ply++])) {
      const std::uint32_t draw = random.below(kPasses * symmetries_);
      if (draw % kPasses == pass_ % kPasses) {
        if (const auto targets = shard.targets(game, ply)) {
          visit(state, *targets, draw / kPasses);
        }
      }
    }
  }
}

void MinibatchSampler::for_each_position(std::int64_t number, const Visit& visit) {
  replay(games_of(number), visit);
}

const Minibatch& MinibatchSampler::minibatch(std::int64_t number, int threads) {
  const std::span games = games_of(number);
  batch_.clear();
  parts_.resize(threads, batch_);
#pragma omp parallel for num_threads(threads) schedule(static, 1)
  for (int part = 0; part < threads; ++part) {
    const auto border = [&](int index) {
      return games.begin() + index * std::ssize(games) / threads;
    };
    Minibatch own = std::move(parts_[part]);  // on its thread's stack, against false sharing
    own.clear();
    replay({border(part), border(part + 1)}, std::bind_front(&Minibatch::add, &own));
    parts_[part] = std::move(own);
  }
  for (const Minibatch& part : parts_) {
    batch_.append(part);
  }
  return batch_;
}

}  // namespace ludolab
