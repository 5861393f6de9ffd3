#include "ludolab/core/games/race/rules.hpp"

namespace ludolab::race {

int Rules::pieces_of(Seat seat) const {
  int pieces = 0;
  for (const Army& army : armies) {
    pieces += army.seat == seat ? army.size() : 0;
  }
  return pieces;
}

std::vector<const Army*> Rules::first_of_each_kind() const {
  std::vector<const Army*> firsts;
  for (const Army& army : armies) {
    if (std::ranges::count(firsts, army.kind, &Army::kind) == 0) {
      firsts.push_back(&army);
    }
  }
  return firsts;
}

bool Rules::is_first_with_its_movement(int army) const {
  return std::none_of(armies.begin(), armies.begin() + army, [&](const Army& earlier) {
    return earlier.seat == armies[army].seat && earlier.movement == armies[army].movement;
  });
}

int Rules::index_for(const Movement& movement) {
  const auto index = std::ranges::find(movements, movement) - movements.begin();
  if (index == std::ssize(movements)) {
    movements.push_back(movement);
  }
  return static_cast<int>(index);
}

std::vector<bool> reachable_cells(const Grid& grid, const Movement& movement,
                                  std::vector<Point> starts) {
  std::vector<bool> reached(grid.bits());
  while (!starts.empty()) {
    const Point from = starts.back();
    starts.pop_back();
    if (!grid.contains(from) || reached[grid.cell_of(from)]) {
      continue;
    }
    reached[grid.cell_of(from)] = true;
    for (const Point step : movement.steps) {
      starts.push_back(from + step);
    }
    // Any longer jump covers the same distance as several jumps of two cells, with at most one of
    // three.
    const int longest = movement.jump == Jump::kFree || movement.jump == Jump::kLong ? 3 : 2;
    for (const Point way : movement.jump_directions) {
      Point to = from + way;
      for (int cells = 2; cells <= longest && grid.contains(to); ++cells) {
        starts.push_back(to = to + way);
      }
    }
  }
  return reached;
}

}  // namespace ludolab::race
