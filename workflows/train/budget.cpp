#include "ludolab/workflows/train/budget.hpp"

#include <algorithm>
#include <cmath>

#include "ludolab/catalog/sample_positions.hpp"

namespace ludolab {

RoundBudget first_budget(const AnyGame& game) {
  RoundBudget budget{.games = 400, .nodes = 300};
  for (const Line& line : sample_positions(game)) {
    budget.nodes = std::max<std::int64_t>(budget.nodes, std::ssize(game.legal_moves(line.state())));
  }
  return budget;
}

std::optional<RoundBudget> next_budget(RoundBudget largest,
                                       const std::optional<TrainingClock>& clock,
                                       std::optional<std::int64_t> least_nodes) {
  constexpr double kGrowth = 1.5;
  constexpr double kLeastShareOfTheTime = 1.0 / 30;
  constexpr double kMostGrowth = 20;
  constexpr double kLeastGrowth = 0.25;
  constexpr double kSafety = 0.9;
  // Doubling the positions gains more than doubling the nodes, so those grow late and slowly.
  constexpr double kGamesAtLeastNodes = 5000;
  constexpr double kExponentOfNodes = 0.25;
  constexpr double kFewestRoundGames = 100;
  // This keeps the replay window small in memory.
  constexpr double kMostRoundGames = 250'000;
  constexpr double kMostNodes = 20'000;

  double growth = kGrowth;
  if (clock) {
    growth = std::clamp(kLeastShareOfTheTime * clock->total / clock->largest_round, kGrowth,
                        kMostGrowth);
    // If another round as long would not fit after this one, this one takes all the time.
    if (const double room = kSafety * clock->left / clock->largest_round; room < 2 * growth) {
      growth = room;
    }
  }
  if (growth < kLeastGrowth) {
    return std::nullopt;
  }
  const double effort = growth * largest.effort();
  auto nodes = static_cast<double>(largest.nodes);
  if (least_nodes) {
    const auto least = static_cast<double>(*least_nodes);
    nodes =
        least * std::pow(std::max(effort / (least * kGamesAtLeastNodes), 1.0), kExponentOfNodes);
    nodes = std::min(std::max(nodes, effort / kMostRoundGames), kMostNodes);
  }
  return RoundBudget{std::llround(std::clamp(effort / nodes, kFewestRoundGames, kMostRoundGames)),
                     std::llround(nodes)};
}

}  // namespace ludolab
