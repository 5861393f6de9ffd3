#include "ludolab/selfplay/adjudicator.hpp"

#include <algorithm>
#include <cmath>

namespace ludolab {

void Adjudicator::hear(Seat seat, std::optional<double> score) {
  Streak& streak = streaks_[seat];
  const Opinion opinion = opinion_of(score);
  streak = {opinion, opinion == streak.opinion ? streak.moves + 1 : 1};
}

std::optional<Outcome> Adjudicator::verdict(int plies) const {
  if (rule_.win && seats_holding(Opinion::kWon) == 1 &&
      seats_holding(Opinion::kLost) == seats_ - 1) {
    const auto* const winner = std::ranges::find(streaks_, Opinion::kWon, &Streak::opinion);
    return Outcome::win(static_cast<Seat>(winner - streaks_.begin()), kAdjudicatedWinReason);
  }
  if (rule_.draw && plies >= rule_.draw_after && seats_holding(Opinion::kDrawn) == seats_) {
    return Outcome::draw(kAdjudicatedDrawReason);
  }
  return std::nullopt;
}

Adjudicator::Opinion Adjudicator::opinion_of(std::optional<double> score) const {
  if (score && rule_.win && std::max(*score, 1 - *score) >= *rule_.win) {
    return *score > 0.5 ? Opinion::kWon : Opinion::kLost;
  }
  const bool level = score && rule_.draw && std::abs(*score - 1.0 / seats_) <= *rule_.draw;
  return level ? Opinion::kDrawn : Opinion::kOpen;
}

int Adjudicator::seats_holding(Opinion opinion) const {
  return static_cast<int>(std::ranges::count_if(streaks_, [&](const Streak& streak) {
    return streak.opinion == opinion && streak.moves >= rule_.moves;
  }));
}

}  // namespace ludolab
