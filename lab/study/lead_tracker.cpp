#include "ludolab/lab/study/lead_tracker.hpp"

#include <algorithm>

namespace ludolab::lab {

LeadTracker::LeadTracker(int seats) : seats_(seats) {
  std::fill_n(expected_results_.begin(), seats, 1.0 / seats);
}

void LeadTracker::record_score(Seat seat, double expected_result, std::size_t ply) {
  constexpr double kClearRatio = 1.5;  // 60 to 40
  expected_results_[seat] = expected_result;
  const auto best =
      static_cast<Seat>(std::ranges::max_element(expected_results_) - expected_results_.begin());
  for (Seat other = 0; other < seats_; ++other) {
    if (other != best && expected_results_[best] <= kClearRatio * expected_results_[other]) {
      return;
    }
  }
  set_leader(best, ply);
}

void LeadTracker::finish(const Outcome& outcome, std::size_t plies) {
  if (!outcome.is_draw() && (leader_ == kNobody || !outcome.won_by(leader_))) {
    set_leader(outcome.winning_seats().front(), plies);
  }
}

void LeadTracker::set_leader(Seat seat, std::size_t ply) {
  if (seat != leader_) {
    changes_ += leader_ == kNobody ? 0 : 1;
    leader_ = seat;
    since_ = ply;
  }
}

}  // namespace ludolab::lab
