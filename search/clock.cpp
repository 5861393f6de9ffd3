#include "ludolab/search/clock.hpp"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

constexpr Seconds kMaxTime = std::chrono::hours(24);
constexpr int kMaxPeriodMoves = 10'000;

/// Time kept back for the work of a move besides its search.
constexpr Seconds kMoveOverhead = std::chrono::milliseconds(20);
constexpr double kMaxShare = 0.75;

/// Parses seconds, minutes:seconds, or a number with a unit.
std::optional<Seconds> parse_time(std::string_view text) {
  std::optional<Seconds> time = parse_duration(text);
  const auto parts = split(text, ':');
  const auto minutes = parts.size() == 2 ? parse_integer(parts.front()) : 0;
  const auto seconds = parse_real(parts.back());
  if (parts.size() <= 2 && minutes >= 0 && seconds >= 0.0) {
    time = Seconds(60 * static_cast<double>(*minutes) + *seconds);
  }
  return time >= Seconds(0) && time <= kMaxTime ? time : std::nullopt;
}

}  // namespace

TimeControl TimeControl::parse(std::string_view text) {
  const auto periods = split(trim(text), '/');
  const auto times = split(periods.back(), '+');
  const auto moves = periods.size() == 2 ? parse_integer(periods.front()) : 0;
  const auto time = parse_time(times.front());
  const auto increment = times.size() == 2 ? parse_time(times.back()) : Seconds(0);
  if (periods.size() > 2 || times.size() > 2 || !time || !increment ||
      *time + *increment <= Seconds(0) ||
      (periods.size() == 2 && (moves < 1 || moves > kMaxPeriodMoves))) {
    throw InputError(
        fmt::format("{} is not a time control; write [MOVES/]SECONDS[+INCREMENT], as in 10+0.1 or "
                    "40/1:30, with a time or an increment above 0 and up to 24h, or 'inf'",
                    quote(text)));
  }
  if (*time == Seconds(0)) {
    // The increment comes after a move, so the first move needs its own.
    return {0, *increment, *increment};
  }
  return {static_cast<int>(*moves), *time, *increment};
}

void Clock::end_move(Seconds spent) {
  left_ += control_.increment - spent;
  if (moves_to_go() == 1) {
    left_ += control_.time;
  }
  ++moves_;
}

Seconds Clock::usable() const { return std::max({left_ - kMoveOverhead, left_ / 2, Seconds(0)}); }

Seconds Clock::optimum_time(int moves_left) const {
  const int moves = moves_to_go() == 0 ? moves_left : std::min(moves_to_go(), moves_left);
  return std::min(usable() / moves + control_.increment * kMaxShare, usable() * kMaxShare);
}

Seconds Clock::maximum_time(int moves_left) const {
  constexpr double kMaxOvertimeFactor = 3;
  const Seconds optimum = optimum_time(moves_left);
  return std::max(optimum, std::min(optimum * kMaxOvertimeFactor, usable() / 3));
}

}  // namespace ludolab
