#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "ludolab/core/evaluator.hpp"
#include "ludolab/core/game.hpp"

namespace ludolab {

/// Minimax works in whole numbers, so that pruning changes no value by even a rounding error.
using Score = std::int32_t;

inline constexpr Score kWin = 1 << 29;
inline constexpr Score kInfinity = kWin + 1;
/// The highest heuristic score. Beyond it lie proven wins, each less the plies that it takes.
inline constexpr Score kMaxEval = kWin - 1024;

/// Only scores strictly between the two need to be exact.
struct Window {
  Score alpha = -kInfinity;
  Score beta = kInfinity;

  /// The same window as the opponent sees it, for `sign` = -1.
  [[nodiscard]] Window times(int sign) const { return sign > 0 ? *this : Window{-beta, -alpha}; }
};

/// Turns evaluations and outcomes into one seat's scores, and scores into expected results.
///
/// Chance averages scores, so with chance they are linear in the expected result. Without it they
/// are linear in the log-odds, which keeps a side that is far ahead interested in getting further.
class ScoreScale {
 public:
  ScoreScale() = default;
  ScoreScale(Seat seat, int seats, bool has_chance)
      : seat_(seat), seats_(seats), averaged_(has_chance) {}

  [[nodiscard]] Seat seat() const { return seat_; }
  [[nodiscard]] int seats() const { return seats_; }

  [[nodiscard]] Score from_log_odds(double odds) const {
    const double score = averaged_ ? (2 * logistic(odds) - 1) * kWin : odds * kUnitOfLogOdds;
    return static_cast<Score>(std::clamp<double>(score, -kMaxEval, kMaxEval));
  }

  /// For a game without chance.
  static double to_log_odds(Score score) { return score / kUnitOfLogOdds; }

  [[nodiscard]] Score from_strengths(const SeatValues& strengths) const {
    return from_log_odds(log_odds(strengths, seat_, seats_));
  }

  [[nodiscard]] Score result(const Outcome& outcome, int ply) const {
    const double share = outcome.share(seat_, seats_);
    const Score win = averaged_ ? kWin : kWin - ply;
    if (share == 0 || share == 1) {
      return share == 1 ? win : -win;
    }
    return from_log_odds(logit(share));
  }

  [[nodiscard]] bool is_proven(Score score) const {
    return std::abs(score) >= (averaged_ ? kWin : kMaxEval + 1);
  }

  [[nodiscard]] std::optional<int> plies_to_end(Score score) const {
    return is_proven(score) && !averaged_ ? std::optional(kWin - std::abs(score)) : std::nullopt;
  }

  /// Moves a proven score's count of plies from the root to a node at `ply`, or with `-ply` back.
  [[nodiscard]] Score seen_from(int ply, Score score) const {
    if (averaged_ || !is_proven(score)) {
      return score;
    }
    return score > 0 ? score + ply : score - ply;
  }

  [[nodiscard]] double expected_result(Score score) const {
    if (is_proven(score)) {
      return score > 0 ? 1 : 0;
    }
    return averaged_ ? 0.5 + 0.5 * score / kWin : logistic(to_log_odds(score));
  }

 private:
  static constexpr double kUnitOfLogOdds = 65536;

  Seat seat_ = 0;
  int seats_ = 2;
  bool averaged_ = false;
};

}  // namespace ludolab
