#include "ludolab/selfplay/agent.hpp"

#include <fmt/core.h>

namespace ludolab {

Choice<AnyMove> consult(Agent& agent, const Turn<AnyGame>& turn) {
  try {
    agent.reset();
    agent.prepare(turn);
    return agent.choose(turn);
  } catch (const Forfeit& fault) {
    throw Forfeit(fault.reason(),
                  fmt::format("the engine gave no move: {}{}", fault.what(), agent.abandon()));
  }
}

}  // namespace ludolab
