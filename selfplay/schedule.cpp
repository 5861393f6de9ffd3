#include "ludolab/selfplay/schedule.hpp"

#include <algorithm>
#include <numeric>

#include "ludolab/selfplay/streams.hpp"

namespace ludolab {
namespace {

std::vector<std::pair<int, int>> all_pairs(int players) {
  std::vector<std::pair<int, int>> pairs;
  for (int first = 0; first < players; ++first) {
    for (int second = first + 1; second < players; ++second) {
      pairs.emplace_back(first, second);
    }
  }
  return pairs;
}

}  // namespace

Schedule::Schedule(int seats, int players, std::int64_t games, std::uint64_t seed)
    : seats_(seats),
      players_(players),
      seed_(seed),
      pairs_(all_pairs(seats == 2 ? players : 0)),
      rotation_size_(pairs_.empty() ? players : 2),
      round_size_(pairs_.empty() ? players : 2 * std::ssize(pairs_)),
      games_((games + round_size_ - 1) / round_size_ * round_size_) {}

std::vector<int> Schedule::table(std::int64_t rotation) const {
  if (!pairs_.empty()) {
    const auto [first, second] = pairs_[rotation % std::ssize(pairs_)];
    return {first, second};
  }
  std::vector<int> order(players_);
  std::iota(order.begin(), order.end(), 0);
  // std::shuffle gives another order with each standard library.
  Random random(stream_seed(seed_, Stream::kSeating, rotation));
  for (int last = players_ - 1; last > 0; --last) {
    std::swap(order[last], order[random.below(last + 1)]);
  }
  return order;
}

Slot Schedule::slot(std::int64_t index) const {
  Slot slot{index, index / round_size_, index / rotation_size_, {}};
  const std::vector<int> players = table(slot.rotation);
  for (int seat = 0; seat < seats_; ++seat) {
    slot.players.push_back(players[(seat + index) % rotation_size_]);
  }
  return slot;
}

}  // namespace ludolab
