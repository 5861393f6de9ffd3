#include "ludolab/core/notation.hpp"

#include <fmt/core.h>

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
  const auto cell_text = [&](Point point) { return stack_text(*this, state, point, '.'); };
  int width = 2;
  for (const Stack stack : state.stacks) {
    width = std::max(width, stack.height > 1 ? 3 + (stack.height > 9 ? 2 : 1) : 0);
  }
  std::string text =
      draw_grid({.columns = rules().columns, .rows = rules().rows, .cell_width = width}, cell_text);
  text += fmt::format(
      "Pieces: X (seat 0) {}, O (seat 1) {}; x is unconverted, X2*3 is a stack of 3 with reach 2\n",
      state.sides[0].pieces, state.sides[1].pieces);
  if (to_move(state) != kNobody) {
    const std::string throws = throws_text(state, ", ");
    text += fmt::format("{} {}{}\n", kConverted[state.side],
                        state.throwing ? "throws the sticks" : "moves",
                        throws.empty() ? "" : ", with " + throws + " in hand");
  }
  return text;
}

Scenery Tab::scenery() const {
  Scenery scenery = grid_scenery({rules().columns, rules().rows});
  scenery.colours = {Colour::kWhite, Colour::kRed};
  for (int column = 0; column < rules().columns; ++column) {
    scenery.cells[column].tint = Colour::kWhite;
    scenery.cells.rbegin()[column].tint = Colour::kRed;
  }
  for (int row = 0; row < rules().rows; ++row) {
    const Spot end = scenery.cells[(row + 1) * rules().columns - 1].at;
    scenery.captions.push_back({{end.x + 0.85, end.y}, row % 2 == 0 ? "→" : "←"});
  }
  return scenery;
}

std::vector<Token> Tab::tokens(const State& state) const {
  std::vector<Token> tokens;
  for (int index = 0; index < rules().columns * rules().rows; ++index) {
    const int cell = track().cell_of({index % rules().columns, index / rules().columns});
    if (const Stack stack = state.stacks[cell]; stack.height > 0) {
      const bool first = holds(state, 0, cell);
      const std::string_view single = stack.reach == 0 ? "•" : "";
      tokens.push_back({index, first ? 0 : 1, first ? Colour::kWhite : Colour::kRed,
                        stack.height > 1 ? std::to_string(stack.height) : std::string(single)});
    }
  }
  return tokens;
}

}  // namespace ludolab::tab
