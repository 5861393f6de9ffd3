#include "ludolab/engines/limit_support.hpp"

#include <cmath>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"

namespace ludolab::engines {
namespace {

bool is_whole(Seconds time) { return time.count() == std::floor(time.count()); }

/// A time together with a clock becomes the lesser of the two, which may be any fraction.
bool needs_fractions(const Limits& limits) {
  if (limits.clocks.empty()) {
    return limits.time && !is_whole(*limits.time);
  }
  const TimeControl& control = limits.clocks.front().control();
  return limits.time || !is_whole(control.time) || !is_whole(control.increment);
}

void check_time_can_be_told(const Limits& limits, const LimitSupport& support) {
  const std::string_view advice =
      limits.time ? kAdviceWithoutTime : "take it off the clock with tc=inf";
  if (!support.time) {
    throw InputError(fmt::format("the engine cannot be told a time; {}", advice));
  }
  for (const Clock& clock : limits.clocks) {
    const bool lacks_increments = clock.control().increment > Seconds(0) && !support.increments;
    if (lacks_increments || (clock.control().moves > 0 && !support.periods)) {
      throw InputError(fmt::format("the engine cannot be told {}; give it a tc without",
                                   lacks_increments ? "an increment" : "periods of moves"));
    }
  }
  if (!support.fractions_of_seconds && needs_fractions(limits)) {
    throw InputError(
        fmt::format("the engine can be told only a time or a clock in whole seconds, such as "
                    "time=1s or tc=60; give it that, or {}",
                    advice));
  }
}

}  // namespace

std::optional<Seconds> time_to_stop(const Limits& limits, const LimitSupport& support) {
  const bool cannot_be_told =
      (limits.depth && !support.depth_with_time) || (limits.nodes && !support.nodes_with_time) ||
      (limits.time && !support.fractions_of_seconds && needs_fractions(limits));
  return cannot_be_told && !support.stop_command.empty() ? limits.search_time() : std::nullopt;
}

void check_limits_can_be_told(const Limits& limits, const LimitSupport& support) {
  const bool lacks_depth = limits.depth && !support.depth;
  if (lacks_depth || (limits.nodes && !support.nodes)) {
    throw InputError(fmt::format(
        "the engine cannot be told a limit of {}; give it another limit, or set its own options",
        lacks_depth ? "depth" : "nodes"));
  }
  if (limits.depth && limits.nodes && !support.depth_with_nodes) {
    throw InputError("the engine cannot be told both a depth and a number of nodes; choose one");
  }
  if (limits.search_time() && !time_to_stop(limits, support)) {
    check_time_can_be_told(limits, support);
  }
}

}  // namespace ludolab::engines
