#include "ludolab/core/race/notation.hpp"

#include <fmt/format.h>

#include "ludolab/core/error.hpp"
#include "ludolab/core/text.hpp"

namespace ludolab::race {
namespace {

const Army* army_on(const Rules& rules, const Placement& placement, Point point) {
  for (std::size_t army = 0; army < rules.armies.size(); ++army) {
    if (std::ranges::count(placement.armies[army], point) > 0) {
      return &rules.armies[army];
    }
  }
  return nullptr;
}

std::vector<Point> points_in_row(const Grid& grid, int row) {
  const auto [first, last] = std::ranges::equal_range(grid.points, row, {}, &Point::row);
  return {first, last};
}

std::string row_text(const Rules& rules, const Placement& placement, int row) {
  std::string text;
  int gap = 0;
  const auto close_gap = [&] {
    text += gap > 0 ? std::to_string(gap) : "";
    gap = 0;
  };
  for (const Point point : points_in_row(rules.grid, row)) {
    if (const Army* army = army_on(rules, placement, point)) {
      close_gap();
      text += army->letter;
    } else {
      ++gap;
    }
  }
  close_gap();
  return text;
}

void parse_row(const Rules& rules, int row, std::string_view text, Placement& placement) {
  const std::vector<Point> points = points_in_row(rules.grid, row);
  std::size_t filled = 0;
  while (!text.empty() && filled < points.size()) {
    if (const auto gap = take_number(text)) {
      filled += *gap;
      continue;
    }
    const auto army = std::ranges::find(rules.armies, text.front(), &Army::letter);
    if (army == rules.armies.end()) {
      throw InputError(fmt::format("{} holds {}, which is no piece of this game",
                                   point_text(points[filled]), quote(text.substr(0, 1))));
    }
    placement.armies[army - rules.armies.begin()].push_back(points[filled++]);
    text.remove_prefix(1);
  }
  if (filled != points.size() || !text.empty()) {
    throw InputError(fmt::format("row {} does not have {} cells", row + 1, points.size()));
  }
}

int parse_ply(const Rules& rules, std::string_view seat_text, std::string_view move_text) {
  const std::int64_t seat = parse_integer(seat_text).value_or(-1);
  if (seat < 0 || seat >= rules.seats) {
    throw InputError(
        fmt::format("the seat to move is {}, not 0 to {}", quote(seat_text), rules.seats - 1));
  }
  const std::int64_t move = parse_integer(move_text).value_or(0);
  const int last_move = rules.limit + (seat == 0 ? 1 : 0);
  if (move < 1 || move > last_move) {
    throw InputError(
        fmt::format("the move number is {}, not 1 to {}", quote(move_text), last_move));
  }
  return static_cast<int>((move - 1) * rules.seats + seat);
}

}  // namespace

std::string placement_text(const Rules& rules, const Placement& placement) {
  std::vector<std::string> rows;
  for (int row = rules.grid.rows - 1; row >= 0; --row) {
    rows.push_back(row_text(rules, placement, row));
  }
  return fmt::format("{} {} {}", fmt::join(rows, "/"), placement.ply % rules.seats,
                     placement.ply / rules.seats + 1);
}

Placement parse_placement(const Rules& rules, std::string_view text) {
  const auto words = split_words(text);
  if (words.size() < 2 || words.size() > 3) {
    throw InputError("it must be the rows, the seat to move and, if not 1, the move number");
  }
  const auto rows = split(words[0], '/');
  if (std::ssize(rows) != rules.grid.rows) {
    throw InputError(
        fmt::format("it has {}, not {}", count_of(std::ssize(rows), "row"), rules.grid.rows));
  }
  Placement placement{.armies = std::vector<std::vector<Point>>(rules.armies.size()),
                      .ply = parse_ply(rules, words[1], words.size() > 2 ? words[2] : "1")};
  for (int row = 0; row < rules.grid.rows; ++row) {
    parse_row(rules, row, rows[rules.grid.rows - 1 - row], placement);
  }
  for (std::size_t index = 0; index < rules.armies.size(); ++index) {
    const Army& army = rules.armies[index];
    if (placement.armies[index].size() != army.start.size()) {
      throw InputError(fmt::format("it has {} of {}, not {}",
                                   count_of(std::ssize(placement.armies[index]), "piece"),
                                   army.letter, army.start.size()));
    }
  }
  return placement;
}

std::string draw_placement(const Rules& rules, const Placement& placement) {
  const auto cell_text = [&](Point point) -> std::string {
    if (const Army* army = army_on(rules, placement, point)) {
      return {army->letter};
    }
    const bool in_a_target = std::ranges::any_of(
        rules.armies, [&](const Army& army) { return std::ranges::count(army.target, point) > 0; });
    return in_a_target ? "+" : ".";
  };
  std::vector<std::string> aims;
  aims.reserve(rules.armies.size());
  for (const Army& army : rules.armies) {
    aims.push_back(fmt::format("{} (seat {}) to {}", army.letter, army.seat, point_text(army.tip)));
  }
  return fmt::format("{}Move {} of {}: {}\n",
                     draw_grid({.columns = rules.grid.columns, .rows = rules.grid.rows}, cell_text),
                     std::min(placement.ply / rules.seats + 1, rules.limit), rules.limit,
                     fmt::join(aims, ", "));
}

std::optional<std::vector<int>> parse_path(const Grid& grid, std::string_view text) {
  std::vector<int> cells;
  for (const std::string_view word : split(text, '-')) {
    const auto point = parse_point(word);
    if (!point || !grid.contains(*point)) {
      return std::nullopt;
    }
    cells.push_back(grid.cell_of(*point));
  }
  return cells.size() >= 2 ? std::optional(cells) : std::nullopt;
}

}  // namespace ludolab::race
