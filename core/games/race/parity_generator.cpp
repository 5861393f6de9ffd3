#include "ludolab/core/games/race/parity_generator.hpp"

#include <bit>
#include <vector>

namespace ludolab::race {

bool ParityGenerator::suits(const Rules& rules, const ParityBoard& board) {
  const Movement& movement = rules.movements.front();
  const auto are_all = [&](const std::vector<Point>& ways) {
    return ParityBoard::directions_of(ways) == board.directions() &&
           std::ssize(ways) == std::popcount(board.directions());
  };
  if (!board.fits() || rules.movements.size() > 1 || !movement.chains || !are_all(movement.steps) ||
      !are_all(movement.jump_directions)) {
    return false;
  }
  // On a small board, a short jump is as cheap in the usual layout.
  return movement.jump == Jump::kShort ? rules.grid.bits() > 128 : board.has_short_lines();
}

}  // namespace ludolab::race
