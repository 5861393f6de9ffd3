#include "ludolab/core/notation.hpp"

#include <fmt/core.h>

#include "ludolab/core/board/text_arrows.hpp"
#include "ludolab/core/games/tab/arrows.hpp"
#include "ludolab/core/games/tab/tab.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::tab {
namespace {

constexpr std::string_view kConverted = "XO";
constexpr std::string_view kUnconverted = "xo";

/// `x` is unconverted, `X2` has reach 2, and `X2*3` is a stack of three such pieces.
std::string stack_text(const Tab& game, const Tab::State& state, Point point, char empty) {
  const int cell = game.track().cell_of(point);
  const Stack stack = state.stacks[cell];
  const int height = stack.height;
  const int reach = stack.reach;
  const Seat seat = holds(state, 0, cell) ? 0 : 1;
  if (reach == 0) {
    return {height == 0 ? empty : kUnconverted[seat]};
  }
  return fmt::format("{}{}", kConverted[seat], reach) +
         (height > 1 ? fmt::format("*{}", height) : "");
}

std::string throws_text(const Tab::State& state, std::string_view separator) {
  std::string text;
  for (int sticks = 0; sticks < kThrows; ++sticks) {
    for (std::uint32_t copy = 0; copy < state.unspent[sticks]; ++copy) {
      text += fmt::format("{}{}", text.empty() ? "" : separator, kThrowSteps[sticks]);
    }
  }
  return text;
}

/// Draws the board, with the track of the side to move as arrows between the cells.
std::string board_with_track(const Tab& game, const Tab::State& state) {
  constexpr int kLineWidth = 80;
  const Rules& rules = game.rules();
  int width = 2;
  for (const Stack stack : state.stacks) {
    width = std::max(width, stack.height > 1 ? 3 + (stack.height > 9 ? 2 : 1) : 0);
  }
  // A space follows each arrow if the line has room for it.
  const bool has_room = kGridMargin + rules.columns * (width + 2) <= kLineWidth;
  const GridLayout layout{rules.columns, rules.rows, width + (has_room ? 1 : 0)};
  std::vector<GridStep> steps;
  for (const auto [from, to] : track_arrows(game.generator(), state, state.side)) {
    steps.push_back({from, to});
  }
  return with_arrows(
      draw_grid(layout, [&](Point point) { return stack_text(game, state, point, '.'); }), layout,
      width, steps);
}

struct WrittenStack {
  Seat seat;
  int height;
  int reach;
};

/// Reads the stack that `text` begins with, and removes it.
WrittenStack take_stack(std::string_view& text, const std::string& place) {
  const std::string_view letter = text.substr(0, 1);
  text.remove_prefix(1);
  if (const std::size_t seat = kUnconverted.find(letter); seat != std::string_view::npos) {
    return {static_cast<Seat>(seat), 1, 0};
  }
  const std::size_t seat = kConverted.find(letter);
  if (seat == std::string_view::npos) {
    throw InputError(fmt::format("{} holds {}, not X, O, x, o or -", place, quote(letter)));
  }
  const int reach = take_number(text).value_or(0);
  int height = 1;
  if (text.starts_with('*')) {
    text.remove_prefix(1);
    height = take_number(text).value_or(0);
  }
  if (reach == 0 || height == 0) {
    throw InputError(fmt::format("the stack on {} needs a reach, as in X2 or X2*3", place));
  }
  return {static_cast<Seat>(seat), height, reach};
}

}  // namespace

std::string Tab::move_text(Move move) const {
  if (move.kind == Move::Kind::kThrow) {
    return std::to_string(kThrowSteps[move.sticks]);
  }
  if (move.kind == Move::Kind::kPass) {
    return std::string(kPassText);
  }
  return point_text(track().point_of(move.from)) + (move.kind == Move::Kind::kSplit ? '/' : '-') +
         point_text(track().point_of(move.to));
}

std::string Tab::position_text(const State& state) const {
  std::string text;
  for (int row = rules().rows - 1; row >= 0; --row) {
    for (int column = 0; column < rules().columns; ++column) {
      text += stack_text(*this, state, {column, row}, '-');
    }
    text += row > 0 ? '/' : ' ';
  }
  const std::string throws = throws_text(state, "");
  return fmt::format("{}{} {}{}{}", text, kConverted[state.side], state.throwing ? "throw" : "move",
                     throws.empty() ? "" : " ", throws);
}

void Tab::parse_row(State& state, int row, std::string_view text) const {
  int column = 0;
  for (; column < rules().columns && !text.empty(); ++column) {
    if (text.starts_with('-')) {
      text.remove_prefix(1);
      continue;
    }
    const std::string place = point_text({column, row});
    const auto [seat, height, reach] = take_stack(text, place);
    const int cell = track().view(seat, track().cell_of({column, row}));
    if (reach > rules().rows || std::max(reach, 1) <= row_of(cell)) {
      throw InputError(fmt::format("a piece with reach {} cannot stand on {}", reach, place));
    }
    if (height > rules().columns - state.sides[seat].pieces) {
      throw InputError(
          fmt::format("{} has more than {} pieces", kConverted[seat], rules().columns));
    }
    put(state, seat, cell, Stack::of(height, reach));
  }
  if (column < rules().columns || !text.empty()) {
    throw InputError(fmt::format("row {} does not have {} cells", row + 1, rules().columns));
  }
}

void Tab::parse_throws(State& state, std::string_view digits) const {
  for (const char& digit : digits) {
    const auto* const found = std::ranges::find(kThrowSteps, digit - '0');
    if (found == kThrowSteps.end()) {
      throw InputError(fmt::format("{} is not a throw of 1, 2, 3, 4 or 6", quote({&digit, 1})));
    }
    ++state.unspent[found - kThrowSteps.begin()];
  }
  const std::size_t most = state.throwing ? 0 : 1;
  if (last_throws(state) > most || digits.size() < most ||
      (!rules().pool && digits.size() > most)) {
    throw InputError(fmt::format("a side cannot be about to {} with the throws {} in hand",
                                 state.throwing ? "throw" : "move", quote(digits)));
  }
}

Tab::State Tab::parse_position(std::string_view text) const {
  const auto words = split_words(text);
  if (words.size() < 3 || words.size() > 4 || (words[2] != "throw" && words[2] != "move")) {
    throw InputError("it must be the rows, X or O, 'throw' or 'move', and any throws in hand");
  }
  const auto rows = split_rows(words[0], rules().rows);
  State state;
  for (int row = 0; row < rules().rows; ++row) {
    parse_row(state, row, rows[row]);
  }
  if (state.sides[0].pieces + state.sides[1].pieces == 0) {
    throw InputError("it has no pieces");
  }
  if (words[1] != "X" && words[1] != "O") {
    throw InputError(fmt::format("the side to move is {}, not X or O", quote(words[1])));
  }
  state.side = words[1] == "X" ? 0 : 1;
  state.throwing = words[2] == "throw";
  parse_throws(state, words.size() > 3 ? words[3] : "");
  return state;
}

std::string Tab::diagram(const State& state) const {
  const bool base_is_closed =
      rules().invade_only_if_occupied && occupied(state.sides[1 - state.side], 0) == 0;
  std::string text = board_with_track(*this, state);
  text += fmt::format(
      "Pieces: X (seat 0) {}, O (seat 1) {}\n"
      "x and o need a 1 for their first move; X2*3 is a stack of 3 with reach 2\n"
      "A stack's reach is the furthest row that it has moved to, counted from its home\n"
      "The arrows are {}'s track, which enters row {} only {}\n",
      state.sides[0].pieces, state.sides[1].pieces, kConverted[state.side],
      state.side == 0 ? rules().rows : 1,
      base_is_closed ? "while an enemy is there"
                     : fmt::format("with a reach below {}", rules().rows));
  if (to_move(state) != kNobody) {
    const std::string throws = throws_text(state, ", ");
    text += fmt::format("{} {}{}\n", kConverted[state.side],
                        state.throwing ? "throws the sticks" : "moves",
                        throws.empty() ? "" : ", with " + throws + " in hand");
  }
  return text;
}

}  // namespace ludolab::tab
