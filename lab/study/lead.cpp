#include "ludolab/lab/study/lead.hpp"

#include <algorithm>

namespace ludolab::lab {

Lead::Lead(int seats) : seats_(seats) { std::fill_n(hopes_.begin(), seats, 1.0 / seats); }

void Lead::hear(Seat seat, double expected_result, std::size_t ply) {
  constexpr double kClearRatio = 1.5;  // 60 to 40
  hopes_[seat] = expected_result;
  const auto best = static_cast<Seat>(std::ranges::max_element(hopes_) - hopes_.begin());
  for (Seat other = 0; other < seats_; ++other) {
    if (other != best && hopes_[best] <= kClearRatio * hopes_[other]) {
      return;
    }
  }
  pass_to(best, ply);
}

void Lead::finish(const Outcome& outcome, std::size_t plies) {
  if (!outcome.is_draw() && (leader_ == kNobody || !outcome.won_by(leader_))) {
    pass_to(outcome.winning_seats().front(), plies);
  }
}

void Lead::pass_to(Seat seat, std::size_t ply) {
  if (seat != leader_) {
    changes_ += leader_ == kNobody ? 0 : 1;
    leader_ = seat;
    since_ = ply;
  }
}

}  // namespace ludolab::lab
