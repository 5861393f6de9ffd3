#pragma once

#include <cstddef>

#include "ludolab/core/game.hpp"

namespace ludolab::lab {

/// Tracks which seat leads in one game, from each seat's latest expected result. A seat takes the
/// lead only by a clear margin, so that noise in a level game is not counted as lead changes.
class LeadTracker {
 public:
  explicit LeadTracker(int seats);

  void record_score(Seat seat, double expected_result, std::size_t ply);

  /// Gives the lead to a winner, if the leader did not win.
  void finish(const Outcome& outcome, std::size_t plies);

  /// How often the lead passed from one seat to another.
  [[nodiscard]] int changes() const { return changes_; }
  /// The ply from which the leader has led.
  [[nodiscard]] std::size_t since() const { return since_; }

 private:
  void set_leader(Seat seat, std::size_t ply);

  int seats_;
  SeatValues expected_results_{};
  Seat leader_ = kNobody;
  int changes_ = 0;
  std::size_t since_ = 0;
};

}  // namespace ludolab::lab
