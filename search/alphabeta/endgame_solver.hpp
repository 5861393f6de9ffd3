#pragma once

#include "ludolab/core/any_game.hpp"
#include "ludolab/search/limits.hpp"

namespace ludolab {

/// A game's own exact solver, to which alpha-beta hands the positions near the end. Each thread
/// has one. The game has two seats.
class EndgameSolver {
 public:
  virtual ~EndgameSolver() = default;

  /// Forgets earlier games, so that the nodes of a search don't depend on them.
  virtual void begin_game() = 0;
  /// The most moves that both seats together can still make, not counting passes.
  [[nodiscard]] virtual int moves_left(const AnyState& state) const = 0;
  /// Whether the mover can force a win, or with `or_draws` at least a draw. The answer means
  /// nothing once the budget is exhausted.
  virtual bool mover_wins(const AnyState& state, bool or_draws, Budget& budget) = 0;
};

}  // namespace ludolab
