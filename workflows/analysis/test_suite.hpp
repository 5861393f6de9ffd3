#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

#include "ludolab/search/solve/problem_set.hpp"
#include "ludolab/selfplay/agent.hpp"

namespace ludolab {

/// The point of a search from which its best move was right and stayed so.
struct SolutionTime {
  double seconds = 0;
  int depth = 0;
  std::uint64_t nodes = 0;
};

/// An agent's search of one position of a test suite.
struct SuiteResult {
  std::optional<Choice<AnyMove>> choice;  ///< nothing after a fault
  std::string fault;
  double seconds = 0;
  std::optional<SolutionTime> solved;
};

/// Whether a move can be marked against the answer. A score alone is not enough.
bool is_markable(const Answer& answer);

/// Searches as in a game, with the player's limits and with no memory of earlier problems.
SuiteResult attempt_problem(const Player& player, Agent& agent, const Line& line,
                            const Answer& answer, std::uint64_t seed, const std::stop_token& stop);

}  // namespace ludolab
