#include "ludolab/engines/limit_trials.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/engines/limit_support.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::engines {
namespace {

constexpr Seconds kLongestTrialTime{1};
constexpr Seconds kMostLateness{0.5};
constexpr int kUnreachedDepth = 60;
constexpr std::uint64_t kUnreachedNodes = 200'000'000;
constexpr int kTrialDepth = 2;
constexpr std::uint64_t kTrialNodes = 1000;

/// Returns a position after a few random plies, which is in no opening book and has a choice.
Line out_of_book(const AnyGame& game) {
  constexpr std::size_t kPlies = 12;
  Random random(0);
  Line line(game);
  for (Line next = line; next.to_move() != kNobody && next.moves().size() <= kPlies;
       next.play(game.draw_move(next.state(), random))) {
    if (next.legal_moves().size() > 1) {
      line = next;
    }
  }
  return line;
}

/// Returns the same kinds of limit, with a short time and nothing else that a search can reach.
Limits with_only_time_in_reach(Limits limits) {
  limits.depth = limits.depth ? std::optional(kUnreachedDepth) : std::nullopt;
  limits.nodes = limits.nodes ? std::optional(kUnreachedNodes) : std::nullopt;
  limits.time =
      limits.time ? std::optional(std::min(*limits.time, kLongestTrialTime)) : std::nullopt;
  for (Clock& clock : limits.clocks) {
    const TimeControl control = clock.control();
    clock =
        Clock({control.moves, kLongestTrialTime, std::min(control.increment, kLongestTrialTime)});
  }
  return limits;
}

Trial try_limits(EngineAgent& agent, const Limits& limits, Seconds margin) {
  // Some engines keep an earlier trial's limits in a new game.
  agent.quit();
  return run_trial(agent, out_of_book(*agent.engine().game.rules), limits, margin);
}

/// Engines count depths and nodes in their own ways, so only a gross and slow excess is a failure.
std::optional<std::string> failure_of(const Trial& trial, const Limits& limits, Seconds warm_up) {
  if (!trial.passed()) {
    return trial.fault == kResignationReason ? std::nullopt : std::optional(trial.details);
  }
  if (const Seconds given = time_given(limits); given > Seconds(0)) {
    if (trial.time > given + warm_up + kMostLateness) {
      return fmt::format("it took {:.3f} s of {:.3f} s", trial.time.count(), given.count());
    }
    return std::nullopt;
  }
  if (trial.time < warm_up + kLongestTrialTime / 5) {
    return std::nullopt;
  }
  if (limits.depth && trial.depth > 3 * *limits.depth) {
    return fmt::format("it searched to depth {} instead of {}", trial.depth, *limits.depth);
  }
  if (limits.nodes && trial.nodes > 20 * *limits.nodes) {
    return fmt::format("it searched {} nodes instead of {}", trial.nodes, *limits.nodes);
  }
  return std::nullopt;
}

}  // namespace

void stop_if_time_is_dropped(EngineAgent& agent, const Limits& limits, Seconds warm_up) {
  LimitSupport& support = agent.capabilities().limits;
  if (limits.search_time() && (limits.depth || limits.nodes) && !support.stop_command.empty() &&
      !time_to_stop(limits, support) &&
      try_limits(agent, with_only_time_in_reach(limits), kMostLateness + warm_up).fault ==
          kTimeoutReason) {
    support.depth_with_time = support.nodes_with_time = false;
  }
}

void check_limits_are_kept(EngineAgent& agent, const Limits& limits, Seconds warm_up) {
  const auto require = [&](const Limits& tried, std::string_view name, std::string_view advice) {
    // A refusal must not be chance, so a failed trial is repeated: more often if it is quick.
    constexpr int kQuickAttempts = 6;
    for (int left = kQuickAttempts;;) {
      const Trial trial = try_limits(agent, tried, kTrialMargin + warm_up);
      const auto failure = failure_of(trial, tried, warm_up);
      if (!failure) {
        return;
      }
      left -= trial.passed() || trial.fault == kTimeoutReason ? kQuickAttempts / 2 : 1;
      if (left <= 0) {
        throw InputError(fmt::format("the engine does not keep to {}: in a trial, {}; {}", name,
                                     *failure, advice));
      }
    }
  };
  const Limits timed = with_only_time_in_reach(limits);
  if (limits.search_time()) {
    require(timed, "a time or a clock", kAdviceWithoutTime);
  }
  if (limits.depth) {
    require({.depth = kTrialDepth, .nodes = timed.nodes}, "a depth", "give it another limit");
  }
  if (limits.nodes) {
    require({.depth = timed.depth, .nodes = kTrialNodes}, "a number of nodes",
            "give it another limit");
  }
}

std::optional<std::string> warning_of_unused_time(EngineAgent& agent, const Limits& limits,
                                                  Seconds warm_up) {
  if (!limits.time || limits.depth || limits.nodes || !limits.clocks.empty()) {
    return std::nullopt;
  }
  const Limits timed = with_only_time_in_reach(limits);
  const Trial trial = try_limits(agent, timed, kTrialMargin + warm_up);
  if (!trial.passed() || trial.time > *timed.time / 10) {
    return std::nullopt;
  }
  return fmt::format(
      "used only {:.3f} s of {:.3f} s for a trial move, and so may be weaker than that time "
      "suggests; it may keep a reserve, or be limited by its own settings",
      trial.time.count(), timed.time->count());
}

}  // namespace ludolab::engines
