#include "ludolab/selfplay/agent.hpp"

#include <fmt/core.h>

#include "ludolab/core/line.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/eval/model_format.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {

std::string built_in_name_of(std::string_view bytes) {
  const Weights header = parse_header(bytes);
  return header.origin == kUntunedOrigin
             ? std::string(kUntunedWeights)
             : std::string(kShippedPrefix) + Spec::parse(header.game).name;
}

std::string PlayerRecord::weights_name() const {
  for (const auto& [option, value] : Spec::parse(spec).settings) {
    if (option == "weights") {
      // Logs of release 0.1.0 say `default`, whichever weights that meant.
      return value == kDefaultWeights && weights_bytes ? built_in_name_of(*weights_bytes) : value;
    }
  }
  return "";
}

void check_can_set_up(const Player& player, const Line& line, std::string_view advice) {
  if (!player.takes_positions && !set_up_text(line.game(), line.start()).empty()) {
    throw InputError(fmt::format("{} cannot set up a position; {}", quote(player.name), advice));
  }
}

std::unique_ptr<Agent> make_ready_agent(const Player& player) {
  std::unique_ptr<Agent> agent = player.make_agent();
  if (player.limits.search_time()) {
    agent->reserve_memory();
  }
  return agent;
}

Choice<AnyMove> consult(Agent& agent, const Turn<AnyGame>& turn, Stopwatch* clock) {
  try {
    agent.reset();
    agent.prepare(turn);
    if (clock != nullptr) {
      *clock = {};
    }
    return agent.choose(turn);
  } catch (const Forfeit& fault) {
    throw Forfeit(fault.reason(),
                  fmt::format("the engine gave no move: {}{}", fault.what(), agent.abandon()));
  }
}

}  // namespace ludolab
