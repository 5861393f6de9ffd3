#include "ludolab/core/notation.hpp"

#include <fmt/core.h>

#include "ludolab/core/games/entropy/entropy.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::entropy {
namespace {

/// This bound is more than a board of one colour would score.
constexpr int kLargestScore = 2000;

int cell_of(Point point) { return point.row * kStride + point.column; }

std::string cell_text(int cell) { return point_text({cell % kStride, cell / kStride}); }

char digit_at(const Chips& chips, Point point, char empty) {
  const int colour = chips.at(cell_of(point));
  return colour == 0 ? empty : static_cast<char>('0' + colour);
}

}  // namespace

std::string Entropy::move_text(Move move) {
  switch (move.kind) {
    case Move::Kind::kDraw:
      return std::to_string(move.colour);
    case Move::Kind::kPlace:
      return cell_text(move.to);
    case Move::Kind::kSlide:
      return cell_text(move.from) + '-' + cell_text(move.to);
    case Move::Kind::kPass:
      break;
  }
  return std::string(kPassText);
}

std::string Entropy::position_text(const State& state) const {
  std::string text = rows_text(std::vector<int>(size_, size_),
                               [&](Point point) { return digit_at(state.chips, point, '-'); });
  if (state.phase == Phase::kPlace) {
    text += fmt::format(" place{}", state.drawn);
  } else {
    text += state.phase == Phase::kDraw ? " draw" : " slide";
  }
  return state.chaos == 0 ? text : fmt::format("{} {}", text, state.first_score);
}

Chips Entropy::parse_chips(std::string_view text) const {
  const auto rows = split_rows(text, size_);
  Chips chips;
  for (int row = 0; row < size_; ++row) {
    if (std::ssize(rows[row]) != size_) {
      throw InputError(fmt::format("row {} does not have {} cells", row + 1, size_));
    }
    for (int column = 0; column < size_; ++column) {
      const char digit = rows[row][column];
      if (digit != '-' && (digit < '1' || digit > '0' + size_)) {
        throw InputError(fmt::format("{} holds {}, not - or 1 to {}", point_text({column, row}),
                                     quote({&digit, 1}), size_));
      }
      chips.toggle(digit == '-' ? 0 : digit - '0', cell_of({column, row}));
    }
  }
  return chips;
}

Entropy::State Entropy::parse_position(std::string_view text) const {
  const auto words = split_words(text);
  if (words.size() < 2 || words.size() > 3) {
    throw InputError("it must be the rows, the phase and, in round 2, the score of round 1");
  }
  State state{parse_chips(words[0]), words[1] == "slide" ? Phase::kSlide : Phase::kDraw};
  for (int colour = 1; colour <= size_; ++colour) {
    if (words[1] == fmt::format("place{}", colour)) {
      state.phase = Phase::kPlace;
      state.drawn = colour;
    }
    if (state.chips.count(colour) + (state.drawn == colour ? 1 : 0) > size_) {
      throw InputError(fmt::format("it has more than {} chips of colour {}", size_, colour));
    }
  }
  if (state.phase == Phase::kDraw && words[1] != "draw") {
    throw InputError(fmt::format("the phase is {}, not draw, slide or place1 to place{}",
                                 quote(words[1]), size_));
  }
  if (words.size() == 3) {
    const std::int64_t score = parse_integer(words[2]).value_or(-1);
    if (score < 0 || score > kLargestScore) {
      throw InputError(
          fmt::format("the score of round 1 is {}, not 0 to {}", quote(words[2]), kLargestScore));
    }
    state.chaos = 1;
    state.first_score = static_cast<int>(score);
  }
  if (state.chips.occupied() == board_ && (state.chaos == 0 || state.phase != Phase::kDraw)) {
    throw InputError("the board is full only at the end of round 2, in the phase draw");
  }
  return state;
}

std::string Entropy::diagram(const State& state) const {
  std::string text = draw_grid({.columns = size_, .rows = size_}, [&](Point point) {
    return std::string(1, digit_at(state.chips, point, '.'));
  });
  text += fmt::format("Round {}: seat {} is Chaos; seat {} is Order, with {} points",
                      state.chaos + 1, state.chaos, 1 - state.chaos, state.chips.score());
  text += state.chaos == 0 ? "\nIn the bag:"
                           : fmt::format(" against {}\nIn the bag:", state.first_score);
  for (int colour = 1; colour <= size_; ++colour) {
    const int left = size_ - state.chips.count(colour) - (state.drawn == colour ? 1 : 0);
    text += left > 0 ? ' ' + std::string(left, static_cast<char>('0' + colour)) : "";
  }
  return text +
         (state.phase == Phase::kPlace ? fmt::format("\nTo be placed: {}\n", state.drawn) : "\n");
}

Scenery Entropy::scenery() const {
  Scenery scenery = grid_scenery({size_, size_});
  scenery.colours = {Colour::kRed, Colour::kBlue};
  return scenery;
}

std::vector<Token> Entropy::tokens(const State& state) const {
  std::vector<Token> tokens;
  for (int index = 0; index < size_ * size_; ++index) {
    if (const int colour = state.chips.at(cell_of({index % size_, index / size_})); colour > 0) {
      tokens.push_back({index, kNobody, static_cast<Colour>(colour - 1), std::to_string(colour)});
    }
  }
  return tokens;
}

}  // namespace ludolab::entropy
