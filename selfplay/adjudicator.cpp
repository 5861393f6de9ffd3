#include "ludolab/selfplay/adjudicator.hpp"

#include <algorithm>
#include <cmath>

namespace ludolab {

void Adjudicator::record_score(Seat seat, std::optional<double> score) {
  Streak& streak = streaks_[seat];
  const Claim claim = claim_of(score);
  streak = {claim, claim == streak.claim ? streak.moves + 1 : 1};
}

std::optional<Outcome> Adjudicator::verdict(int plies) const {
  if (rule_.win && seats_claiming(Claim::kWon) == 1 && seats_claiming(Claim::kLost) == seats_ - 1) {
    const auto* const winner = std::ranges::find(streaks_, Claim::kWon, &Streak::claim);
    return Outcome::win(static_cast<Seat>(winner - streaks_.begin()), kAdjudicatedWinReason);
  }
  if (rule_.draw && plies >= rule_.draw_after && seats_claiming(Claim::kDrawn) == seats_) {
    return Outcome::draw(kAdjudicatedDrawReason);
  }
  return std::nullopt;
}

Adjudicator::Claim Adjudicator::claim_of(std::optional<double> score) const {
  if (score && rule_.win && std::max(*score, 1 - *score) >= *rule_.win) {
    return *score > 0.5 ? Claim::kWon : Claim::kLost;
  }
  const bool is_level = score && rule_.draw && std::abs(*score - 1.0 / seats_) <= *rule_.draw;
  return is_level ? Claim::kDrawn : Claim::kNone;
}

int Adjudicator::seats_claiming(Claim claim) const {
  return static_cast<int>(std::ranges::count_if(streaks_, [&](const Streak& streak) {
    return streak.claim == claim && streak.moves >= rule_.moves;
  }));
}

}  // namespace ludolab
