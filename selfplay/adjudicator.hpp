#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "ludolab/core/game.hpp"

namespace ludolab {

inline constexpr std::string_view kAdjudicatedWinReason = "adjudicated win";
inline constexpr std::string_view kAdjudicatedDrawReason = "adjudicated draw";

/// When the agents' own scores end a game. With neither `win` nor `draw`, they never do.
struct Adjudication {
  std::optional<double> win;   ///< one seat expects at least this, and each other at most the rest
  std::optional<double> draw;  ///< every seat expects an equal share, to within this
  int moves = 4;               ///< that each seat must have said so in a row
  int draw_after = 60;         ///< plies
};

/// Follows the scores of one game.
class Adjudicator {
 public:
  Adjudicator(const Adjudication& rule, int seats) : rule_(rule), seats_(seats) {}

  /// A move without a score agrees with nothing.
  void hear(Seat seat, std::optional<double> score);

  [[nodiscard]] std::optional<Outcome> verdict(int plies) const;

 private:
  enum class Opinion { kOpen, kWon, kLost, kDrawn };
  struct Streak {
    Opinion opinion = Opinion::kOpen;
    int moves = 0;
  };

  [[nodiscard]] Opinion opinion_of(std::optional<double> score) const;
  [[nodiscard]] int seats_holding(Opinion opinion) const;

  Adjudication rule_;
  int seats_;
  std::array<Streak, kMaxSeats> streaks_{};
};

}  // namespace ludolab
