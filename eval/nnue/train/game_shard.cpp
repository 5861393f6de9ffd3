#include "ludolab/eval/nnue/train/game_shard.hpp"

#include <algorithm>
#include <cmath>

#include "ludolab/util/random.hpp"

namespace ludolab {

void GameShard::add(const std::string& start, std::span<const AnyMove> moves,
                    std::span<const std::optional<SeatValues>> targets) {
  starts_.push_back(start);
  moves_.insert(moves_.end(), moves.begin(), moves.end());
  first_plies_.push_back(moves_.size());
  for (const std::optional<SeatValues>& target : targets) {
    positions_ += target ? 1 : 0;
    for (Seat seat = 1; seat < seats_; ++seat) {
      targets_.push_back(target ? std::lround((*target)[seat] * kWholePoint) : kNoTarget);
    }
  }
}

void GameShard::shrink_to_fit() {
  moves_.shrink_to_fit();
  targets_.shrink_to_fit();
}

std::uint64_t GameShard::hash() const {
  std::uint64_t hash = 0;
  for (const std::string& start : starts_) {
    hash = combine(hash, hash_text(start));
  }
  for (const std::uint16_t target : targets_) {
    hash = combine(hash, target);
  }
  for (const AnyMove move : moves_) {
    hash = combine(hash, static_cast<std::uint32_t>(move));
  }
  return hash;
}

std::optional<SeatValues> GameShard::targets(std::size_t game, std::size_t ply) const {
  const auto stored =
      std::span(targets_).subspan((first_plies_[game] + ply) * (seats_ - 1), seats_ - 1);
  if (stored.front() == kNoTarget) {
    return std::nullopt;
  }
  SeatValues shares{1};
  for (Seat seat = 1; seat < seats_; ++seat) {
    shares[seat] = stored[seat - 1] / kWholePoint;
    shares[0] -= shares[seat];
  }
  return shares;
}

}  // namespace ludolab
