#include "ludolab/engines/trial.hpp"

#include <chrono>

namespace ludolab::engines {

Trial run_trial(Session& session, const Line& line, const Limits& limits, Seconds wait) {
  Random unused(0);
  const Turn<AnyGame> turn{line.state(), line.start(), line.moves(), unused, limits};
  try {
    session.begin_game(turn);
    const auto began = std::chrono::steady_clock::now();
    const Choice<AnyMove> choice = session.search(turn, wait, kTimeoutReason);
    return {.score = choice.score,
            .depth = choice.depth,
            .nodes = choice.nodes,
            .time = std::chrono::steady_clock::now() - began};
  } catch (const Forfeit& fault) {
    session.abandon();
    return {fault.reason(), fault.what()};
  }
}

Limits quick_limits(const Capabilities& capabilities) {
  Limits limits{.depth = kTrialDepth};
  if (!capabilities.limits.stop_command.empty()) {
    limits.time = std::chrono::milliseconds(100);
  }
  return limits;
}

}  // namespace ludolab::engines
