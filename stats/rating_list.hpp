#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ludolab/stats/ratings.hpp"

namespace ludolab {

struct ListedPlayer {
  int player = 0;
  Rating rating;
  bool is_anchor = false;
  std::int64_t games = 0;
  double score = 0;  ///< its mean points a game
};

/// Players in groups. Only the ratings of one group are on a common scale.
struct RatingList {
  /// The group with the anchors is first, and then the largest. Each has its best player first.
  std::vector<std::vector<ListedPlayer>> groups;
  /// The players who lost no points to the rest of their group, which therefore needed a prior.
  std::vector<int> unbeaten;
  std::vector<int> without_games;  ///< these are in no group
};

/// Fits each group of players that games or anchors connect. A group without an anchor has a mean
/// of 0. `prior` is that of `Ratings`.
RatingList rating_list(const SampleCounts& samples, int players, std::span<const Anchor> anchors,
                       double prior);

}  // namespace ludolab
