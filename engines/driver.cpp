#include "ludolab/engines/driver.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "ludolab/selfplay/agent.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::engines {

std::vector<Spec::Setting> Driver::checked_options(std::span<const Option> offered) const {
  capabilities.options.assign(offered.begin(), offered.end());
  std::vector<Spec::Setting> checked;
  for (const auto& [name, value] : options) {
    const Option& option = find_option(offered, name, "the engine");
    // An empty value presses a button, or clears a text.
    checked.push_back({option.name(), value.empty() ? value : option.canonical(value)});
  }
  return checked;
}

AnyMove Driver::legal_move(const Turn<AnyGame>& turn, std::string_view text,
                           std::string_view as_received) const {
  if (const auto move = game.parse_move(turn.state, text)) {
    return *move;
  }
  throw Forfeit(kIllegalMoveReason, fmt::format("it played {} in {}", quote(as_received),
                                                game.position_text(turn.state)));
}

bool Driver::answers_only(std::string_view ping, std::string_view pong) {
  // Some engines answer a ping ahead of the move that they are about to send.
  constexpr Seconds kTimeAfterPong{2};
  dialogue.send(capabilities.limits.stop_command);
  dialogue.send(ping);
  return dialogue.receive() == pong && !dialogue.receive_within(kTimeAfterPong);
}

std::int64_t in_units(Seconds time, Seconds unit) {
  constexpr double kRounding = 1e-6;
  return std::max<std::int64_t>(static_cast<std::int64_t>(time / unit + kRounding), 1);
}

const Clock& clock_of(const Limits& limits, int later, int seats) {
  return limits.clocks[(later + seats) % seats % limits.clocks.size()];
}

std::optional<Seconds> time_for_one_move(const Limits& limits) {
  return limits.time ? limits.search_time() : std::nullopt;
}

bool is_level(double score) { return std::abs(score - 0.5) < 0.045; }

int clamp_depth(std::int64_t said) {
  return static_cast<int>(std::clamp<std::int64_t>(said, 0, INT16_MAX));
}

Option numeric_option(const std::string& name, std::string_view min, std::string_view max) {
  const auto lowest = parse_integer(min);
  const auto highest = parse_integer(max);
  return lowest && highest ? Option::integer(name, {*lowest, *highest}, {}, "")
                           : Option::text(name, {}, "");
}

void resign() { throw Forfeit(kResignationReason, "it resigned"); }

}  // namespace ludolab::engines
