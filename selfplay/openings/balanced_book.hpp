#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/selfplay/agent.hpp"

namespace ludolab {

struct BookSettings {
  std::int64_t openings = 0;
  int plies = 0;
  double tolerance = 0;  ///< how far the mover's expected result may lie from an equal share
  std::uint64_t seed = 0;
  int threads = 1;
};

struct BalancedBook {
  std::vector<std::vector<AnyMove>> openings;
  std::int64_t tried = 0;
};

/// Draws random openings, and keeps those that `judge` scores as balanced. It returns fewer than
/// were asked for if the openings run out, if hardly any is balanced, or after a stop. `progress`
/// gets the number kept so far.
BalancedBook make_balanced_book(const AnyGame& game, const Player& judge,
                                const BookSettings& settings,
                                const std::function<void(std::int64_t)>& progress,
                                const std::stop_token& stop);

}  // namespace ludolab
