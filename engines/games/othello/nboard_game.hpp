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

  /// Plays "MOVE[/SCORE[/SECONDS]]", and charges the mover `unless_stated` if there are no seconds.
  /// Throws an InputError if the move is not legal.
  void play(std::string_view move, Seconds unless_stated = {});
};

/// `clocks` is empty, or has each seat's. GGF has no place for the time that is left, so the moves
/// get times that leave it.
std::string nboard_game_text(const AnyGame& game, const AnyState& start,
                             std::span<const AnyMove> moves, std::span<const Clock> clocks);

}  // namespace ludolab::engines
