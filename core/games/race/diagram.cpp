#include <fmt/core.h>

#include "ludolab/core/board/drawing.hpp"
#include "ludolab/core/games/race/notation.hpp"
#include "ludolab/util/join.hpp"

namespace ludolab::race {
namespace {

std::string legend(const Rules& rules, const Placement& placement) {
  std::vector<std::string> aims;
  std::string hands;
  for (std::size_t index = 0; index < rules.armies.size(); ++index) {
    const Army& army = rules.armies[index];
    aims.push_back(fmt::format("{} (seat {}) to {}", army.letter, army.seat, point_text(army.tip)));
    hands.append(army.size() - placement.armies[index].size(), army.letter);
  }
  return fmt::format(
      "{}\n{}; + is an empty target cell{}\n",
      rules.legend.empty() ? join(aims, ", ") : rules.legend,
      hands.empty() ? fmt::format("Move {} of {}",
                                  std::min(placement.move_number(rules), rules.limit), rules.limit)
                    : "To be dropped: " + hands,
      rules.grid.holes().empty() ? "" : ", # a hole");
}

}  // namespace

std::string draw_placement(const Rules& rules, const Placement& placement) {
  const auto cell_text = [&](Point point) -> std::string {
    if (const Army* army = placement.army_on(rules, point)) {
      return army->label.empty() ? std::string(1, army->letter) : army->label;
    }
    const bool in_a_target = std::ranges::any_of(
        rules.armies, [&](const Army& army) { return has(army.target, point); });
    return in_a_target ? "+" : ".";
  };
  const int width = std::ranges::all_of(rules.armies, &std::string::empty, &Army::label) ? 1 : 3;
  return draw_board(rules.grid, width, cell_text) + legend(rules, placement);
}

}  // namespace ludolab::race
