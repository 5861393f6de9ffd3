#include "ludolab/core/notation.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "ludolab/core/games/othello/othello.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::othello {
namespace {

constexpr int kSide = 8;
constexpr std::size_t kCells = 64;
constexpr std::string_view kLetters = "XO";

Point point_of(int cell) { return {cell % kSide, cell / kSide}; }

int cell_of(Point point) { return point.row * kSide + point.column; }

/// Edax and GGF also write Black as `*` or `b`, and White as `w`.
std::optional<Seat> seat_of(char letter) {
  const std::size_t found = std::string_view("XOxoBWbw*").find(letter);
  return found == std::string_view::npos ? std::nullopt : std::optional<Seat>(found % 2);
}

Seat parse_side(std::string_view word) {
  const bool is_a_colour = equal_ignoring_case(word, "black") || equal_ignoring_case(word, "white");
  const auto side = seat_of(word.front());
  if (!side || (word.size() != 1 && !is_a_colour)) {
    throw InputError(fmt::format("the side to move is {}, not X or O", quote(word)));
  }
  return *side;
}

std::array<Discs, 2> parse_cells(std::string_view cells) {
  if (cells.size() != kCells) {
    throw InputError(fmt::format("it has {} cells, not 64", cells.size()));
  }
  std::array<Discs, 2> discs{};
  for (std::size_t cell = 0; cell < kCells; ++cell) {
    if (const auto seat = seat_of(cells[cell])) {
      discs[*seat] |= Discs{1} << cell;
    } else if (cells[cell] != '-' && cells[cell] != '.') {
      throw InputError(fmt::format("{} holds {}, not X, O or -",
                                   point_text(point_of(static_cast<int>(cell))),
                                   quote(cells.substr(cell, 1))));
    }
  }
  return discs;
}

/// Edax's FEN has row 8 first, `p` for Black and `P` for White. Its last four fields mean nothing.
std::array<Discs, 2> parse_fen_board(std::span<const std::string_view> fields) {
  constexpr std::size_t kMostFields = 6;
  const auto is_idle = [](std::string_view field) { return field == "-" || parse_integer(field); };
  if (fields.size() > kMostFields || !std::ranges::all_of(fields.subspan(2), is_idle)) {
    throw InputError("a FEN must be the rows, b or w to move, and perhaps - - 0 1");
  }
  std::array<Discs, 2> discs{};
  parse_rows(fields[0], std::vector<int>(kSide, kSide), 1, [&](Point point, char letter) {
    if (letter != 'p' && letter != 'P') {
      throw InputError(
          fmt::format("{} holds {}, not p or P", point_text(point), quote({&letter, 1})));
    }
    discs[letter == 'p' ? 0 : 1] |= Discs{1} << cell_of(point);
  });
  return discs;
}

char letter_at(const Othello::State& state, int cell, char empty) {
  for (const Seat seat : {0, 1}) {
    if (((Othello::discs(state, seat) >> cell) & 1) != 0) {
      return kLetters[seat];
    }
  }
  return empty;
}

}  // namespace

std::string Othello::move_text(Move move) {
  return move == Move::kPass ? std::string(kPassText)
                             : point_text(point_of(static_cast<int>(move)));
}

std::optional<Othello::Move> Othello::parse_move(const State& /*state*/, std::string_view text) {
  if (equal_ignoring_case(text, kPassText)) {
    return Move::kPass;
  }
  const auto point = parse_point(text);
  if (!point || point->column >= kSide || point->row >= kSide) {
    return std::nullopt;
  }
  return static_cast<Move>(cell_of(*point));
}

std::string Othello::position_text(const State& state) {
  std::string text;
  for (std::size_t cell = 0; cell < kCells; ++cell) {
    text += letter_at(state, static_cast<int>(cell), '-');
  }
  return text + ' ' + kLetters[state.side];
}

Othello::State Othello::parse_position(std::string_view text) {
  std::vector<std::string_view> words = split_words(text);
  if (words.size() == 1 && words[0].size() == kCells + 1) {
    words = {words[0].substr(0, kCells), words[0].substr(kCells)};
  }
  const bool is_fen = words.size() > 1 && words[0].find('/') != std::string_view::npos;
  // The rows may have spaces between them.
  if (!is_fen && words.size() != 2 && words.size() != kSide + 1) {
    throw InputError("it must be 64 cells (X, O or -), a space, and X or O to move");
  }
  const std::array<Discs, 2> discs =
      is_fen ? parse_fen_board(words)
             : parse_cells(join(std::span(words).first(words.size() - 1), ""));
  const Seat side = parse_side(is_fen ? words[1] : words.back());
  return position(discs[side], discs[1 - side], side);
}

std::string Othello::diagram(const State& state) {
  const std::string grid =
      draw_grid({.columns = kSide, .rows = kSide, .first_row_on_top = true},
                [&](Point point) { return std::string(1, letter_at(state, cell_of(point), '.')); });
  return fmt::format("{}Discs: X (Black, seat 0) {}, O (White, seat 1) {}\n", grid,
                     std::popcount(discs(state, 0)), std::popcount(discs(state, 1)));
}

Scenery Othello::scenery() {
  Scenery scenery = grid_scenery({.columns = kSide, .rows = kSide, .first_row_on_top = true});
  scenery.colours = {Colour::kBlack, Colour::kWhite};
  for (Scenery::Cell& cell : scenery.cells) {
    cell.tint = Colour::kGreen;
  }
  return scenery;
}

std::vector<Token> Othello::tokens(const State& state) {
  std::vector<Token> tokens;
  for (const Seat seat : {0, 1}) {
    for_each_bit(discs(state, seat), [&](int cell) {
      tokens.push_back({cell, seat, seat == 0 ? Colour::kBlack : Colour::kWhite});
    });
  }
  return tokens;
}

}  // namespace ludolab::othello
