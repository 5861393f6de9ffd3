#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "ludolab/core/game.hpp"

namespace ludolab {

inline constexpr std::string_view kAdjudicatedWinReason = "adjudicated win";
inline constexpr std::string_view kAdjudicatedDrawReason = "adjudicated draw";

/// The rule by which the agents' own scores end a game early. Without `win` and `draw`, no game is
/// adjudicated.
struct Adjudication {
  std::optional<double> win;   ///< one seat scores at least this, and the others at most 1 - win
  std::optional<double> draw;  ///< every seat's score is this close to an equal share
  int moves = 4;               ///< consecutive moves for which each seat must score so
  int draw_after = 60;         ///< the first ply at which a draw is adjudicated
};

/// Applies the adjudication rule to the scores of one game.
class Adjudicator {
 public:
  Adjudicator(const Adjudication& rule, int seats) : rule_(rule), seats_(seats) {}

  /// A move without a score ends the seat's streak.
  void record_score(Seat seat, std::optional<double> score);

  [[nodiscard]] std::optional<Outcome> verdict(int plies) const;

 private:
  enum class Claim { kNone, kWon, kLost, kDrawn };
  struct Streak {
    Claim claim = Claim::kNone;
    int moves = 0;
  };

  [[nodiscard]] Claim claim_of(std::optional<double> score) const;
  [[nodiscard]] int seats_claiming(Claim claim) const;

  Adjudication rule_;
  int seats_;
  std::array<Streak, kMaxSeats> streaks_{};
};

}  // namespace ludolab
