#include "ludolab/selfplay/schedule.hpp"

#include <algorithm>
#include <numeric>

#include "ludolab/selfplay/streams.hpp"

namespace ludolab {
namespace {

std::vector<std::pair<int, int>> pairings(int seats, int players, int challengers) {
  std::vector<std::pair<int, int>> pairs;
  const int firsts = challengers == 0 && seats == 2 ? players : challengers;
  for (int first = 0; first < firsts; ++first) {
    for (int second = std::max(first + 1, challengers); second < players; ++second) {
      pairs.emplace_back(first, second);
    }
  }
  return pairs;
}

}  // namespace

Schedule::Schedule(int seats, int players, const BatchSettings& settings)
    : seats_(seats),
      players_(players),
      seed_(settings.seed),
      pairs_(pairings(seats, players, settings.challengers)),
      rotation_size_(pairs_.empty() ? players : 2),
      round_size_(pairs_.empty() ? players : 2 * std::ssize(pairs_)),
      games_((settings.games + round_size_ - 1) / round_size_ * round_size_) {}

std::vector<int> Schedule::seating_order(std::int64_t rotation) const {
  if (!pairs_.empty()) {
    const auto [first, second] = pairs_[rotation % std::ssize(pairs_)];
    return {first, second};
  }
  std::vector<int> order(players_);
  std::iota(order.begin(), order.end(), 0);
  Random(stream_seed(seed_, Stream::kSeating, rotation)).shuffle(order);
  return order;
}

Slot Schedule::slot(std::int64_t index) const {
  Slot slot{index, index / round_size_, index / rotation_size_, {}};
  const std::vector<int> players = seating_order(slot.rotation);
  for (int seat = 0; seat < seats_; ++seat) {
    slot.players.push_back(players[(seat + index) % rotation_size_]);
  }
  return slot;
}

}  // namespace ludolab
