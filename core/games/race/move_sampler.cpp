#include "ludolab/core/games/race/move_sampler.hpp"

#include <algorithm>

namespace ludolab::race {

MoveSampler::MoveSampler(const Rules& rules, const ParityBoard& parity_board)
    : directions_(rules.movements.size()) {
  bool all_short = true;
  bool all_over_any = true;
  bool all_over_enemies = true;
  for (const Movement& movement : rules.movements) {
    if (movement.jumps()) {
      chains_ = chains_ || movement.chains;
      all_short = all_short && movement.jump == Jump::kShort;
      all_over_any = all_over_any && movement.over == Over::kAny;
      all_over_enemies = all_over_enemies && movement.over == Over::kEnemy;
    }
  }
  short_jumps_ = all_short && (!chains_ || parity_board.fits());
  over_enemies_ = !chains_ && all_over_enemies;
  checks_jumps_ = !over_enemies_ && !all_over_any;

  std::vector<int> counts(rules.movements.size());
  for (std::size_t index = 0; index < counts.size(); ++index) {
    counts[index] = fill_directions(rules.grid, rules.movements[index], directions_[index]);
    short_jumps_ = short_jumps_ && counts[index] <= kMostDirections;
  }
  const auto byte = [](int number) { return static_cast<std::uint8_t>(number); };
  for (int piece = 0; const Army& army : rules.armies) {
    for (int copy = 0; copy < army.size(); ++copy, ++piece) {
      for (int way = 0; way < counts[army.movement]; ++way) {
        short_moves_[army.seat].push_back({byte(piece), byte(army.movement), byte(way)});
      }
    }
  }
  for (const Point point : rules.grid.points) {
    cells_.push_back(byte(rules.grid.cell_of(point)));
  }
}

int MoveSampler::fill_directions(const Grid& grid, const Movement& movement,
                                 std::array<Directions, kMaxCells>& by_cell) {
  std::vector<Point> directions = movement.steps;
  for (const Point way : movement.jump_directions) {
    if (!has(movement.steps, way)) {
      directions.push_back(way);
    }
  }
  const auto count = static_cast<int>(directions.size());
  for (const Point from : grid.points) {
    const auto cell_if = [&](bool open, Point to) {
      return static_cast<std::uint8_t>(grid.cell_of(open && grid.contains(to) ? to : from));
    };
    for (int index = 0; index < kMostDirections; ++index) {
      const Point way = index < count ? directions[index] : Point();
      const bool jumps = has(movement.jump_directions, way) && grid.contains(from + way) &&
                         !has(movement.steps, way + way);
      by_cell[grid.cell_of(from)][index] = {cell_if(has(movement.steps, way), from + way),
                                            cell_if(jumps, from + way),
                                            cell_if(jumps, from + way + way)};
    }
  }
  return count;
}

}  // namespace ludolab::race
