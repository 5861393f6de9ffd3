#include "ludolab/core/games/race/notation.hpp"

#include <array>
#include <cctype>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::race {
namespace {

/// Counts each seat's pieces in hand. Throws if an army has too many pieces on the board, or too
/// few.
std::array<int, kMaxSeats> pieces_in_hand(const Rules& rules, const Placement& placement) {
  std::array<int, kMaxSeats> hands{};
  for (std::size_t index = 0; index < rules.armies.size(); ++index) {
    const Army& army = rules.armies[index];
    const auto placed = static_cast<int>(placement.armies[index].size());
    if (placed > army.size() || placed < army.size() - army.in_hand) {
      throw InputError(fmt::format("it has {} of {}, not {}", count_of(placed, "piece"),
                                   army.letter, army.size()));
    }
    hands[army.seat] += army.size() - placed;
  }
  return hands;
}

void check_drops(const Rules& rules, const Placement& placement,
                 const std::array<int, kMaxSeats>& hands, Seat mover) {
  for (const Army& army : rules.armies) {
    const auto free = std::ranges::count_if(
        army.drop_cells, [&](Point point) { return placement.army_on(rules, point) == nullptr; });
    if (hands[army.seat] != hands[mover] - (army.seat < mover ? 1 : 0)) {
      throw InputError(
          fmt::format("the pieces that are missing don't fit seat {}'s turn to drop", mover));
    }
    if (army.in_hand > 0 && free < hands[army.seat]) {
      throw InputError(fmt::format("seat {} has no room to drop its pieces", army.seat));
    }
  }
}

/// Rejects a piece on a cell that it could never reach, such as a Salta piece on a light cell.
void check_reachable(const Rules& rules, const Army& army, const std::vector<Point>& pieces) {
  const Grid& grid = rules.grid;
  const std::vector<bool> reached =
      reachable_cells(grid, rules.movements[army.movement], army.camp());
  for (const Point point : pieces) {
    if (!reached[grid.cell_of(point)]) {
      throw InputError(
          fmt::format("the piece {} could never get to {}", army.letter, point_text(point)));
    }
  }
}

int parse_within(std::string_view word, std::string_view name, int least, int most) {
  const std::int64_t number = parse_integer(word).value_or(-1);
  if (number < least || number > most) {
    throw InputError(fmt::format("the {} is {}, not {} to {}", name, quote(word), least, most));
  }
  return static_cast<int>(number);
}

}  // namespace

const Army* Placement::army_on(const Rules& rules, Point point) const {
  for (std::size_t army = 0; army < armies.size(); ++army) {
    if (std::ranges::count(armies[army], point) > 0) {
      return &rules.armies[army];
    }
  }
  return nullptr;
}

Placement start_placement(const Rules& rules) {
  Placement placement;
  for (const Army& army : rules.armies) {
    placement.armies.push_back(army.start);
    placement.ply -= army.in_hand;
  }
  return placement;
}

Placement placement_of(const Rules& rules, std::span<const std::uint8_t> cell_of,
                       std::span<const std::uint32_t> on_board, int ply) {
  Placement placement{std::vector<std::vector<Point>>(rules.armies.size()), ply};
  for (std::size_t army = 0, piece = 0; army < rules.armies.size(); ++army) {
    placement.armies[army].reserve(rules.armies[army].size());
    for (int copy = 0; copy < rules.armies[army].size(); ++copy, ++piece) {
      if (((on_board[piece / 32] >> (piece % 32)) & 1) != 0) {
        placement.armies[army].push_back(rules.grid.point_of(cell_of[piece]));
      }
    }
  }
  return placement;
}

std::string placement_text(const Rules& rules, const Placement& placement) {
  const std::string rows = rows_text(rules.grid.row_widths(), [&](Point place) {
    const Army* army = placement.army_on(rules, rules.grid.nth_in_row(place));
    return army == nullptr ? '\0' : army->letter;
  });
  return fmt::format("{} {} {}", rows, placement.mover(rules), placement.move_number(rules));
}

Placement parse_placement(const Rules& rules, std::string_view text) {
  const auto words = split_words(text);
  if (words.size() < 2 || words.size() > 3) {
    throw InputError("it must be the rows, the seat to move and, if not 1, the move number");
  }
  Placement placement{std::vector<std::vector<Point>>(rules.armies.size())};
  parse_rows(words[0], rules.grid.row_widths(), 1, [&](Point place, char letter) {
    const Point point = rules.grid.nth_in_row(place);
    const auto army = std::ranges::find(rules.armies, letter, &Army::letter);
    if (army == rules.armies.end()) {
      throw InputError(fmt::format("{} holds {}, which is not a piece of this game",
                                   point_text(point), quote({&letter, 1})));
    }
    placement.armies[army - rules.armies.begin()].push_back(point);
  });
  for (std::size_t army = 0; army < rules.armies.size(); ++army) {
    check_reachable(rules, rules.armies[army], placement.armies[army]);
  }
  const auto hands = pieces_in_hand(rules, placement);
  const Seat mover = parse_within(words[1], "seat to move", 0, rules.seats - 1);
  check_drops(rules, placement, hands, hands == decltype(hands){} ? 0 : mover);
  const int last_move = rules.limit + (mover == 0 ? 1 : 0);
  const int move = parse_within(words.size() > 2 ? words[2] : "1", "move number", 1, last_move);
  if (hands[mover] > 0 && move != 1) {
    throw InputError("the move number must be 1 while pieces are still to be dropped");
  }
  placement.ply = (move - 1 - hands[mover]) * rules.seats + mover;
  return placement;
}

std::string move_text(const Rules& rules, Move move) {
  if (move == kPass) {
    return std::string(kPassText);
  }
  const std::string to = point_text(rules.grid.point_of(move.to));
  if (move.from >= kHand) {
    return static_cast<char>(std::toupper(rules.armies[move.from - kHand].letter)) + ('@' + to);
  }
  return point_text(rules.grid.point_of(move.from)) + '-' + to;
}

std::optional<Move> parse_drop(const Rules& rules, Seat seat, std::string_view text) {
  const auto cell = parse_path(rules.grid, text.substr(text.find('@') + 1));
  for (int army = 0; cell && army < std::ssize(rules.armies); ++army) {
    const Move drop = move_of(kHand + army, cell->front());
    if (rules.armies[army].seat == seat && equal_ignoring_case(move_text(rules, drop), text)) {
      return drop;
    }
  }
  return std::nullopt;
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
  return cells;
}

}  // namespace ludolab::race
