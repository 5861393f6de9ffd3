#include <array>
#include <cstdlib>

#include <fmt/core.h>

#include "ludolab/core/board/cell_list.hpp"
#include "ludolab/core/games/race/notation.hpp"
#include "ludolab/core/rules/directions.hpp"
#include "ludolab/core/rules/markdown.hpp"
#include "ludolab/core/rules/rule_file.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::race {
namespace {

using markdown::bullet;
using markdown::paragraph;

std::string cells_prose(const Grid& grid, const std::vector<Point>& points) {
  std::string text = cells_text(grid, points);
  return text.starts_with("within")
             ? "the cells " +
                   text.insert(text.find(" of"), text.starts_with("within 1 ") ? " step" : " steps")
             : text;
}

std::string board_prose(const Rules& rules) {
  const Grid& grid = rules.grid;
  std::string text =
      grid.hexagonal
          ? fmt::format("The board {} {} hexagonal cells.",
                        grid == Grid::star() ? "is a six-pointed star of" : "has",
                        grid.points.size())
          : fmt::format("The board has {} columns and {} rows.", grid.columns, grid.rows);
  if (const std::vector<Point> holes = grid.holes(); !holes.empty()) {
    text += fmt::format(" It has {}, which no piece can enter or jump across: {}.",
                        count_of(std::ssize(holes), "hole"), cells_text(grid, holes));
  }
  return paragraph(
      fmt::format("{} The {} seats take turns, and seat 0 begins. Each races its pieces from their "
                  "camp to their target.",
                  text, rules.seats));
}

std::string army_prose(const Rules& rules, const Army& army) {
  return bullet(fmt::format(
      "Seat {} ({}) has {} {} ({}{}), {} {}. The target is {}.", army.seat,
      name_of(army.colour.value_or(rules.colour_of(army.seat))), count_of(army.size(), "piece"),
      army.letter, army.kind, army.label.empty() ? "" : ", drawn as " + army.label,
      army.in_hand > 0 ? "to be dropped on" : "on", cells_prose(rules.grid, army.camp()),
      cells_prose(rules.grid, army.target)));
}

std::string directions_prose(const Rules& rules, const Army& army,
                             std::vector<Point> Movement::*directions) {
  std::vector<std::string> parts;
  for (const DirectionWords& words : words_for(rules, army.kind, directions)) {
    parts.push_back(words.prose);
  }
  return join(parts, ", or ");
}

std::string jump_prose(const Movement& movement) {
  constexpr std::array<std::string_view, 4> kWhose = {"of any seat", "of its own seat",
                                                      "of another seat", "of the opposite seat"};
  const std::string_view whose = kWhose[static_cast<int>(movement.over)];
  switch (movement.jump) {
    case Jump::kShort:
      return fmt::format("over an adjacent piece {}, to the empty cell right behind it", whose);
    case Jump::kSymmetric:
      return fmt::format(
          "over the first piece in the line, one {}, to as far behind it, across empty cells only",
          whose);
    case Jump::kFree:
      return fmt::format(
          "over the first piece in the line, one {}, to any of the empty cells that follow it "
          "without a break",
          whose);
    case Jump::kLong:
      break;
  }
  return fmt::format(
      "over any adjacent piece to the empty cell right behind it; behind a piece {}, it may land "
      "on any of the empty cells that follow without a break",
      whose);
}

std::string kind_prose(const Rules& rules, const Army& army) {
  const Movement& movement = rules.movements[army.movement];
  std::string text = fmt::format("The {} steps {}, to an empty cell.", army.kind,
                                 directions_prose(rules, army, &Movement::steps));
  if (std::ranges::any_of(movement.steps,
                          [&](Point way) { return rules.grid.steps_between(way, {}) > 1; })) {
    text += " What lies between does not matter.";
  }
  if (movement.jumps()) {
    text +=
        fmt::format(" Or it jumps {}: {}. {}{}",
                    directions_prose(rules, army, &Movement::jump_directions), jump_prose(movement),
                    movement.chains ? "It may go on jumping, and stop after any jump."
                                    : "It jumps only once in a move.",
                    movement.compulsory ? " A seat that can make such a jump must make one." : "");
  }
  return bullet(text);
}

std::string moves_prose(const Rules& rules) {
  std::string text =
      paragraph(std::string(rules.has_drops() ? "First the seats take turns to drop their pieces "
                                                "on empty cells of their camps. Then, in"
                                              : "In") +
                " its turn, a seat moves one piece. Nothing is captured.") +
      '\n';
  for (const Army* army : rules.first_of_each_kind()) {
    text += kind_prose(rules, *army);
  }
  if (text.find("ward") != std::string::npos || text.find("sideways") != std::string::npos) {
    text += bullet("Forward is the way from a piece's camp to its target.");
  }
  if (!rules.trapping_allowed) {
    text += bullet(
        "A move may not take the last step or jump from an enemy piece that stands outside its own "
        "target, except to win the game.");
  }
  if (!rules.blocking_allowed) {
    text += bullet("A move may not leave the next seat without a step or a jump.");
  }
  return text + bullet("A seat with no legal move passes.");
}

std::string goal_prose(const Rules& rules) {
  if (rules.goal == Goal::kFilled) {
    return "A seat wins when every cell of its targets is occupied, at least one by a piece of its "
           "own that belongs there, and none of its pieces is in its camp.";
  }
  if (rules.arrivals_to_win) {
    return fmt::format("The mover wins when it has {} in their targets.",
                       count_of(*rules.arrivals_to_win, "piece"));
  }
  return std::string("The mover wins when all its pieces are in their targets") +
         (rules.goal == Goal::kClosest ? ", or within three steps of them and unable to come "
                                         "closer; 'ludolab rules halma' has the exact test."
                                       : ".");
}

std::string end_prose(const Rules& rules) {
  std::string text = '\n' + bullet(goal_prose(rules));
  if (rules.deadline) {
    text +=
        bullet(fmt::format("From its move number {} on, the mover loses if it still has a piece in "
                           "its camp, and the others share the win.",
                           *rules.deadline));
  }
  if (!rules.handicap) {
    return text + bullet(fmt::format("After {} for each seat, the game is drawn.",
                                     count_of(rules.limit, "move")));
  }
  text +=
      bullet(fmt::format("After {} for each seat, each counts how many cells its pieces are from "
                         "their targets. Seat 0 adds 1 for "
                         "having started. The lower count wins, and equal counts draw.",
                         count_of(rules.limit, "move")));
  if (*rules.handicap != 0) {
    text +=
        bullet(fmt::format("Seat {} takes {} off its count. If that leaves it 0 or less when the "
                           "other seat arrives, it wins instead.",
                           *rules.handicap > 0 ? 1 : 0, std::abs(*rules.handicap)));
  }
  return text;
}

std::string notation_prose(const Rules& rules) {
  return paragraph(fmt::format(
             "A move is its first and last cell, as in `a1-c3`, or `pass`.{} A position lists the "
             "rows from the top, "
             "with a number for empty cells and nothing for holes, then the seat to move and the "
             "move number. This is the start:",
             rules.has_drops() ? " A drop is the piece's letter and a cell, as in `A@a1`." : "")) +
         fmt::format("\n    {}\n", placement_text(rules, start_placement(rules)));
}

}  // namespace

std::string describe(const Design& design) {
  const Rules& rules = design.rules;
  std::string text =
      fmt::format("# {}\n{}\n## Board and pieces\n{}\n", design.name,
                  design.summary.empty() ? "" : paragraph(design.summary), board_prose(rules));
  for (const Army& army : rules.armies) {
    text += army_prose(rules, army);
  }
  return text + fmt::format("\n## Moves\n{}\n## The end\n{}\n## Notation\n{}", moves_prose(rules),
                            end_prose(rules), notation_prose(rules));
}

}  // namespace ludolab::race
