#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "ludolab/core/game_record.hpp"
#include "ludolab/core/line.hpp"

namespace ludolab::rl {

/// A game whose chance outcomes are drawn as they fall due, and which is a draw at a ply cap.
class Episode {
 public:
  Episode(Line start, std::uint64_t seed, int max_plies)
      : chance_(seed), max_plies_(max_plies), line_(std::move(start)) {
    draw_chance();
  }

  /// Begins another game, and continues the stream of chance.
  void restart(const Line& start) {
    line_ = start;
    draw_chance();
  }

  void play(AnyMove move) {
    line_.play(move);
    draw_chance();
  }

  [[nodiscard]] const Line& line() const { return line_; }
  /// A seat, or kNobody.
  [[nodiscard]] Seat mover() const { return mover_; }
  [[nodiscard]] bool is_truncated() const { return mover_ != line_.to_move(); }
  [[nodiscard]] Outcome outcome() const {
    return is_truncated() ? Outcome::draw(kPlyCapReason) : line_.outcome();
  }

 private:
  void draw_chance() {
    for (; line_.moves().size() < max_plies_;
         line_.play(line_.game().draw_move(line_.state(), chance_))) {
      if (mover_ = line_.to_move(); mover_ != kChance) {
        return;
      }
    }
    mover_ = kNobody;
  }

  Random chance_;
  std::size_t max_plies_;
  Seat mover_ = kNobody;
  Line line_;
};

}  // namespace ludolab::rl
