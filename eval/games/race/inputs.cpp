#include "ludolab/eval/games/race/inputs.hpp"

#include <map>

#include <fmt/core.h>

#include "ludolab/eval/games/race/symmetries.hpp"
#include "ludolab/util/random.hpp"

namespace ludolab::race {

InputLayout input_layout_of(const Rules& rules, int plane_bits) {
  const Grid& grid = rules.grid;
  const WideCells board = grid.cells_of(grid.points);
  const Symmetries symmetries = find_symmetries(rules);

  // Armies with the same role share their inputs. Numbering the roles as they appear keeps the
  // inputs' order the same for any way of jumping.
  std::map<std::uint64_t, int> planes;
  for (const Perspective& seen : symmetries.perspectives) {
    for (const std::uint64_t role : seen.roles) {
      planes.emplace(role, planes.size());
    }
  }

  // The hash tells apart boards of one size whose cells, targets or perspectives differ.
  std::uint64_t hash = 0;
  for (const Point point : grid.points) {
    hash = combine(hash, grid.cell_of(point));
  }
  for (const Perspective& seen : symmetries.perspectives) {
    for (std::size_t army = 0; army < rules.armies.size(); ++army) {
      hash = combine(combine(hash, planes.at(seen.roles[army])),
                     seen.cells[grid.cell_of(rules.armies[army].tip)]);
    }
  }
  InputLayout layout(fmt::format("{} cells and {} armies in layout {:06x}", grid.points.size(),
                                 rules.armies.size(), hash >> 40),
                     rules.seats);
  const auto armies = static_cast<int>(rules.armies.size());
  layout.add_bits(armies * plane_bits, [&](Seat seat, int bit) -> std::optional<std::int64_t> {
    if (!board.has(bit % plane_bits)) {
      return std::nullopt;
    }
    const Perspective& seen = symmetries.perspectives[seat];
    return planes.at(seen.roles[bit / plane_bits]) * plane_bits + seen.cells[bit % plane_bits];
  });
  for (const Symmetry& symmetry : symmetries.of_the_rules) {
    layout.add_symmetry([&](int bit) {
      return symmetry.armies[bit / plane_bits] * plane_bits + symmetry.cells[bit % plane_bits];
    });
  }
  return layout;
}

}  // namespace ludolab::race
