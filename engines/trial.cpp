#include "ludolab/engines/trial.hpp"

#include <chrono>

namespace ludolab::engines {

Trial run_trial(EngineAgent& agent, const Line& line, const Limits& limits, Seconds margin) {
  Random unused(0);
  const Turn<AnyGame> turn{line.state(), line.start(), line.moves(), unused, limits};
  try {
    agent.reset();
    agent.prepare(turn);
    const auto began = std::chrono::steady_clock::now();
    const Choice<AnyMove> choice =
        agent.choose_within(turn, time_given(limits) + margin, kTimeoutReason);
    return {.score = choice.score,
            .depth = choice.depth,
            .nodes = choice.nodes,
            .time = std::chrono::steady_clock::now() - began};
  } catch (const Forfeit& fault) {
    agent.abandon();
    return {fault.reason(), fault.what()};
  }
}

Seconds time_given(const Limits& limits) {
  return limits.time.value_or(limits.clocks.empty() ? Seconds(0) : limits.clocks.front().left());
}

Limits quick_limits(const Capabilities& capabilities) {
  Limits limits{.depth = 2};
  if (!capabilities.limits.stop_command.empty()) {
    limits.time = std::chrono::milliseconds(100);
  }
  return limits;
}

}  // namespace ludolab::engines
