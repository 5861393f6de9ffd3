#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "ludolab/core/line.hpp"
#include "ludolab/search/clock.hpp"

namespace ludolab::engines {

// Othello games in the Generic Game Format, as NBoard's protocol sends them.

struct GgfGame {
  Line line;
  std::array<std::optional<Clock>, 2> clocks;  ///< by seat

  /// Plays "MOVE[/SCORE[/SECONDS]]". Throws an InputError if it is not legal.
  void play(std::string_view move);
};

/// Throws an InputError that names what is wrong.
GgfGame parse_ggf(const AnyGame& game, std::string_view text);

/// The moves are given no times, so `clock` is what both sides have left.
std::string ggf_text(const AnyGame& game, const AnyState& start, std::span<const AnyMove> moves,
                     const std::optional<TimeControl>& clock,
                     std::string_view players_and_result = "PB[black]PW[white]RE[?]");

/// From "8 CELLS SIDE", where * is black and the cells may have spaces between them.
std::string ggf_position(std::string_view board);

/// In capitals, and a pass as PA.
std::string ggf_move_text(const AnyGame& game, AnyMove move);

}  // namespace ludolab::engines
