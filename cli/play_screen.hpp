#pragma once

#include <ostream>
#include <span>
#include <string>
#include <vector>

#include "ludolab/catalog/loaded_game.hpp"
#include "ludolab/core/line.hpp"

namespace ludolab::cli {

/// Tells the people at the terminal what happens in a game: who throws and plays what, and the
/// position.
class PlayScreen {
 public:
  /// `names` are by seat, and may be empty texts.
  PlayScreen(const LoadedGame& game, std::vector<std::string> names, std::ostream& out);

  /// Returns a text such as "Seat 1 (greedy)".
  [[nodiscard]] std::string who(Seat seat) const;

  /// Reports the move that is about to be played, as `viewer` observes it. A throw is held back, to
  /// share a line with the move that it allows.
  void announce(const Line& line, AnyMove move, Seat viewer);

  /// Draws the position as `viewer` sees it. `movers` has the mover of each ply.
  void show_board(const Line& line, std::span<const Seat> movers, Seat viewer);

  /// Lists the legal moves that begin with `prefix`.
  void list_moves(const Line& line, std::string_view prefix);

 private:
  /// Returns the seat that makes the throw which is due, or kChance if no seat does.
  [[nodiscard]] Seat thrower(const AnyState& state) const;
  /// Returns the throws that were held back, as in "Seat 0 throws 1 and 3", and forgets them.
  std::string take_throws();

  const AnyGame& rules_;
  bool has_throws_;  ///< chance is dice or sticks, and not a deal or a draw
  std::vector<std::string> names_;
  std::ostream& out_;
  std::vector<std::string> throws_;
  Seat thrower_ = kChance;
};

}  // namespace ludolab::cli
