#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/eval/any_features.hpp"

namespace ludolab {

/// Positions as sparse features, each with the result that its game had.
///
/// Only differences between the seats' strengths matter, so a position has a row for each seat
/// but the first: that seat's features less seat 0's.
class TrainingSet {
 public:
  struct Term {
    std::uint32_t feature;
    float value;
  };

  TrainingSet(const AnyFeatures& features, int seats);

  void add(const AnyState& state, const Outcome& outcome);

  [[nodiscard]] int seats() const { return seats_; }
  [[nodiscard]] std::size_t positions() const { return winners_.size(); }

  /// `seat` is 1 or more.
  [[nodiscard]] std::span<const Term> row(std::size_t position, Seat seat) const {
    const std::size_t row = position * (seats_ - 1) + (seat - 1);
    return std::span(terms_).subspan(row_starts_[row], row_starts_[row + 1] - row_starts_[row]);
  }

  [[nodiscard]] SeatValues results(std::size_t position) const {
    return Outcome{winners_[position], {}}.shares(seats_);
  }

 private:
  const AnyFeatures* features_;
  int seats_;
  std::vector<Term> terms_;
  std::vector<std::size_t> row_starts_ = {0};
  std::vector<std::uint8_t> winners_;
  std::vector<double> difference_;
};

}  // namespace ludolab
