#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "ludolab/core/line.hpp"
#include "ludolab/search/clock.hpp"

namespace ludolab::engines {

/// A game with its clocks, which NBoard's protocol sends as GGF.
struct NboardGame {
  Line line;
  std::array<std::optional<Clock>, 2> clocks;  ///< by seat

  /// Throws an InputError that names what is wrong.
  static NboardGame parse(const AnyGame& game, std::string_view ggf);

  /// Plays "MOVE[/SCORE[/SECONDS]]". Throws an InputError if it is not legal.
  void play(std::string_view move);
};

/// The moves are written without times, so `clock` is what both sides have left.
std::string nboard_game_text(const AnyGame& game, const AnyState& start,
                             std::span<const AnyMove> moves,
                             const std::optional<TimeControl>& clock);

}  // namespace ludolab::engines
