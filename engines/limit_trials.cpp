#include "ludolab/engines/limit_trials.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ludolab/engines/limit_support.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::engines {
namespace {

constexpr Seconds kTrialTime{1};
constexpr std::uint64_t kTrialNodes = 1000;

constexpr Seconds kUnreachedTime{3600};
constexpr int kUnreachedDepth = 60;
constexpr std::uint64_t kUnreachedNodes = 200'000'000;

constexpr Seconds kMostLateness{0.5};
/// More than any engine needs for the trial's depth or nodes, or spends of the trial's clock.
constexpr Seconds kLongSearch{0.2};
constexpr int kMovesOfAShortGame = 25;

/// Returns a position after a few random plies, which is in no opening book and has a choice.
Line out_of_book(const AnyGame& game, std::uint64_t seed) {
  constexpr std::size_t kPlies = 12;
  Random random(seed);
  Line line(game);
  for (Line next = line; next.to_move() != kNobody && next.moves().size() <= kPlies;
       next.play(game.draw_move(next.state(), random))) {
    if (next.legal_moves().size() > 1) {
      line = next;
    }
  }
  return line;
}

/// Engines count depths and nodes in their own ways, so only a gross excess counts.
std::optional<std::string> excess_of(const Trial& trial, const Limits& limits) {
  if (limits.depth && trial.depth > 3 * *limits.depth) {
    return fmt::format("it searched to depth {} instead of {}", trial.depth, *limits.depth);
  }
  if (limits.nodes && trial.nodes > 20 * *limits.nodes) {
    return fmt::format("it searched {} nodes instead of {}", trial.nodes, *limits.nodes);
  }
  return std::nullopt;
}

Seconds time_given(const Limits& limits) {
  return limits.time.value_or(limits.clocks.empty() ? Seconds(0) : limits.clocks.front().left());
}

/// The time that a clock has for each move of a short game.
Seconds share_of(const TimeControl& control) {
  return control.time / (control.moves > 0 ? control.moves : kMovesOfAShortGame) +
         control.increment;
}

}  // namespace

LimitTrials::LimitTrials(Session& session, Limits limits, Seconds warm_up)
    : session_(session), limits_(std::move(limits)), warm_up_(warm_up) {}

void LimitTrials::find_unit_of_time() {
  Capabilities& capabilities = session_.capabilities();
  if (!has(Kind::kTime) || capabilities.limits.fractions_of_seconds ||
      !capabilities.limits.may_count_milliseconds) {
    return;
  }
  const Trial in_seconds = attempt({.time = kTrialTime}, kTrialMargin);
  if (in_seconds.passed() && in_seconds.time < kTrialTime / 20) {
    capabilities.dialect.counts_milliseconds = true;
    const Trial in_milliseconds = attempt({.time = kTrialTime}, kMostLateness);
    capabilities.limits.fractions_of_seconds = capabilities.dialect.counts_milliseconds =
        in_milliseconds.passed() && in_milliseconds.time > kLongSearch;
  }
}

void LimitTrials::find_need_to_stop() {
  LimitSupport& support = session_.capabilities().limits;
  if (!has(Kind::kTime) || !(has(Kind::kDepth) || has(Kind::kNodes)) ||
      support.stop_command.empty() || time_to_stop(limits_, support)) {
    return;
  }
  const auto is_dropped = [&](Kind kind) {
    const Trial trial = has(kind) ? attempt(with_only(kind), kMostLateness) : Trial();
    return trial.fault == kTimeoutReason || excess_of(trial, with_only(kind));
  };
  if (is_dropped(Kind::kTime) || is_dropped(Kind::kDepth) || is_dropped(Kind::kNodes)) {
    support.depth_with_time = support.nodes_with_time = false;
  }
}

std::optional<std::string> LimitTrials::check_limits_are_kept() {
  std::string name = limits_.time ? "a time" : "a time control";
  std::string advice(limits_.time ? kAdviceWithoutTime : "give it tc=inf");
  if (has(Kind::kDepth) || has(Kind::kNodes)) {
    const std::string_view other = has(Kind::kDepth) ? "depth" : "nodes";
    name += fmt::format(" beside its {}", other);
    advice = fmt::format("leave out its {}, or {}", other, advice);
  }
  if (const LimitSupport& support = session_.capabilities().limits;
      time_to_stop(limits_, support)) {
    name += fmt::format(", even when it is sent {}", quote(support.stop_command));
    advice = fmt::format("make it answer {} at once, or {}", quote(support.stop_command), advice);
  }
  const Trial timed = require(Kind::kTime, name, advice);
  require(Kind::kDepth, "a depth", "give it another limit");
  require(Kind::kNodes, "a number of nodes", "give it another limit");
  return warning_of_unused_time(timed);
}

std::optional<std::string> LimitTrials::warning_of_unused_time(const Trial& trial) const {
  if (!limits_.time || limits_.depth || limits_.nodes || !limits_.clocks.empty()) {
    return std::nullopt;
  }
  const Seconds given = time_given(with_only(Kind::kTime));
  if (!trial.passed() || trial.time > given / 10) {
    return std::nullopt;
  }
  return fmt::format(
      "used only {:.3f} s of {:.3f} s for a trial move, and so may be weaker than that time "
      "suggests; it may keep a reserve, or be limited by its own settings",
      trial.time.count(), given.count());
}

bool LimitTrials::has(Kind kind) const {
  if (kind == Kind::kTime) {
    return limits_.search_time().has_value();
  }
  return kind == Kind::kDepth ? limits_.depth.has_value() : limits_.nodes.has_value();
}

Limits LimitTrials::with_only(Kind kind) const {
  Limits limits = limits_;
  if (limits.depth) {
    limits.depth = kind == Kind::kDepth ? kTrialDepth : kUnreachedDepth;
  }
  if (limits.nodes) {
    limits.nodes = kind == Kind::kNodes ? kTrialNodes : kUnreachedNodes;
  }
  if (limits.time) {
    limits.time = kind == Kind::kTime ? std::min(*limits.time, kTrialTime) : kUnreachedTime;
  }
  for (Clock& clock : limits.clocks) {
    clock = Clock({0, kind == Kind::kTime ? kTrialTime : kUnreachedTime});
  }
  return limits;
}

Trial LimitTrials::attempt(const Limits& limits, Seconds margin, std::uint64_t number) {
  if (number == 0) {
    // Some engines keep an earlier trial's limits in a new game.
    session_.quit();
  }
  const Seconds given = time_given(limits);
  return run_trial(session_, out_of_book(session_.game(), number), limits,
                   (given == kUnreachedTime ? Seconds(0) : given) + margin + warm_up_);
}

std::optional<std::string> LimitTrials::failure_of(const Trial& trial, Kind kind) const {
  if (!trial.passed()) {
    return trial.fault == kResignationReason ? std::nullopt : std::optional(trial.details);
  }
  const Seconds time = trial.time - warm_up_;
  if (kind != Kind::kTime) {
    return time > kLongSearch ? excess_of(trial, with_only(kind)) : std::nullopt;
  }
  const Seconds given = time_given(with_only(kind));
  // An engine that spends this much of a short clock would spend it of the player's too.
  const bool ignores_the_clock =
      !limits_.time && time > kLongSearch && time > share_of(limits_.clocks.front().control());
  if (ignores_the_clock || time > given + kMostLateness) {
    return fmt::format("it took {:.3f} s of {:.3f} s{}", trial.time.count(), given.count(),
                       limits_.time ? "" : " for the whole game");
  }
  return std::nullopt;
}

Trial LimitTrials::require(Kind kind, std::string_view name, std::string_view advice) {
  // A refusal must not be chance, so a failed trial is repeated: most often if that is quick.
  constexpr int kQuickAttempts = 6;
  int left = kQuickAttempts;
  for (std::uint64_t number = 0; has(kind); ++number) {
    Trial trial = attempt(with_only(kind), kTrialMargin, number);
    const auto failure = failure_of(trial, kind);
    if (!failure) {
      return trial;
    }
    left -= trial.passed() ? 2 : (trial.fault == kTimeoutReason ? 3 : 1);
    if (left <= 0) {
      throw InputError(fmt::format("the engine does not keep to {}: in a trial, {}; {}", name,
                                   *failure, advice));
    }
  }
  return {};
}

}  // namespace ludolab::engines
