#include "ludolab/workflows/analysis/test_suite.hpp"

#include <algorithm>

#include "ludolab/search/centipawns.hpp"

namespace ludolab {
namespace {

bool is_right(const Choice<AnyMove>& choice, const Answer& answer, int seats) {
  if (std::ranges::count(answer.non_keys, choice.move) > 0) {
    return false;
  }
  const std::optional<int> mate =
      choice.lines.empty() ? std::nullopt : engines::moves_to_mate(choice.lines.front(), seats);
  // `bm` need not list every key of a mate.
  return std::ranges::count(answer.keys, choice.move) > 0 || (mate > 0 && mate <= answer.moves) ||
         (answer.keys.empty() && !answer.moves && !answer.non_keys.empty());
}

}  // namespace

bool is_markable(const Answer& answer) {
  return !answer.keys.empty() || !answer.non_keys.empty() || answer.moves;
}

SuiteResult attempt_problem(const Player& player, Agent& agent, const Line& line,
                            const Answer& answer, std::uint64_t seed, const std::stop_token& stop) {
  SuiteResult result;
  Stopwatch clock;
  const auto mark = [&](const Choice<AnyMove>& choice) {
    if (!is_right(choice, answer, line.game().seats())) {
      result.solved.reset();
    } else if (!result.solved) {
      result.solved = {clock.seconds(), choice.depth, choice.nodes};
    }
  };
  Random random(seed);
  try {
    mark(result.choice.emplace(consult(
        agent, {line.state(), line.start(), line.moves(), random, player.limits, stop, 0, mark},
        &clock)));
  } catch (const Forfeit& fault) {
    result = {.fault = fault.what()};
  }
  result.seconds = clock.seconds();
  return result;
}

}  // namespace ludolab
