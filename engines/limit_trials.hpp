#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "ludolab/engines/trial.hpp"

namespace ludolab::engines {

/// The trials of one player's limits.
class LimitTrials {
 public:
  /// `warm_up` is the time that the engine may need for its first search, beyond the limits.
  LimitTrials(Session& session, Limits limits, Seconds warm_up);

  /// Finds whether an engine that should count seconds counts milliseconds.
  void find_unit_of_time();
  /// Finds whether the engine drops one of a time and another limit, and so must be stopped.
  void find_need_to_stop();
  /// Throws an InputError if the engine ignores a limit. Returns a warning if a time is the only
  /// limit, and the engine leaves nearly all of it unused.
  std::optional<std::string> check_limits_are_kept();

 private:
  enum class Kind { kTime, kDepth, kNodes };

  [[nodiscard]] bool has(Kind kind) const;
  /// Returns the player's kinds of limit, of which only this one can end a search.
  [[nodiscard]] Limits with_only(Kind kind) const;
  /// The first attempt is made by a new process, and each in another position.
  Trial attempt(const Limits& limits, Seconds margin, std::uint64_t number = 0);
  [[nodiscard]] std::optional<std::string> failure_of(const Trial& trial, Kind kind) const;
  /// Returns the trial that kept the limit, or an empty one if the player has no such limit.
  Trial require(Kind kind, std::string_view name, std::string_view advice);
  [[nodiscard]] std::optional<std::string> warning_of_unused_time(const Trial& trial) const;

  Session& session_;
  Limits limits_;
  Seconds warm_up_;
};

}  // namespace ludolab::engines
