#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "ludolab/core/options.hpp"
#include "ludolab/search/limits.hpp"
#include "ludolab/selfplay/adjudicator.hpp"

namespace ludolab {

inline constexpr std::int64_t kMostGames = 1'000'000'000;

/// The settings that, together with the game and the players, determine a run's games.
struct BatchSettings {
  std::int64_t games = 0;
  std::uint64_t seed = 0;
  int opening_plies = 0;
  int max_plies = 10'000;
  int threads = 1;
  int challengers = 0;  ///< in a gauntlet, how many of the first players meet only the rest
  Seconds margin = kDefaultMargin;
  Adjudication adjudication;
  std::string book;  ///< a book's text, if the openings are not random
  bool shuffle_book = false;
  /// The probability of a random move in place of the agent's (epsilon-greedy).
  double explore = 0;
};

}  // namespace ludolab
