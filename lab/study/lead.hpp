#pragma once

#include <cstddef>

#include "ludolab/core/game.hpp"

namespace ludolab::lab {

/// Follows who leads in one game, by what each seat last expected for itself. A seat takes the lead
/// only with a clear margin, so that the noise of a level game is not counted as drama.
class Lead {
 public:
  explicit Lead(int seats);

  void hear(Seat seat, double expected_result, std::size_t ply);

  /// The result has the last word.
  void finish(const Outcome& outcome, std::size_t plies);

  /// How often the lead passed from one seat to another.
  [[nodiscard]] int changes() const { return changes_; }
  /// The ply from which the leader has led.
  [[nodiscard]] std::size_t since() const { return since_; }

 private:
  void pass_to(Seat seat, std::size_t ply);

  int seats_;
  SeatValues hopes_{};
  Seat leader_ = kNobody;
  int changes_ = 0;
  std::size_t since_ = 0;
};

}  // namespace ludolab::lab
