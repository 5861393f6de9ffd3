#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "ludolab/core/evaluator.hpp"
#include "ludolab/core/game.hpp"

namespace ludolab {

/// Scores are integers, so that pruning cannot change a value even by a rounding error.
using Score = std::int32_t;

inline constexpr Score kWin = 1 << 29;
inline constexpr Score kInfinity = kWin + 1;
/// The highest heuristic score. Above it lie the proven wins, each `kWin` less the plies to the
/// win.
inline constexpr Score kMaxEval = kWin - 1024;

/// An alpha-beta window. Only scores strictly between its bounds need to be exact.
struct Window {
  Score alpha = -kInfinity;
  Score beta = kInfinity;

  /// The window from the opponent's view if `sign` is -1, and unchanged if it is 1.
  [[nodiscard]] Window times(int sign) const { return sign > 0 ? *this : Window{-beta, -alpha}; }
};

/// Turns evaluations and outcomes into one seat's scores, and scores into expected results.
///
/// Chance nodes average scores, so in a game with chance a score is linear in the expected result.
/// Otherwise it is linear in the log-odds, so that a side that is far ahead still tries to make
/// progress.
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

  /// The inverse of `from_log_odds` in a game without chance.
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

  /// Mate distance adjustment: makes a proven score count its plies from a node at `ply` instead of
  /// from the root. `-ply` converts it back.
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
