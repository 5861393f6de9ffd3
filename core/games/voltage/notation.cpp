#include "ludolab/core/notation.hpp"

#include <fmt/core.h>

#include "ludolab/core/games/voltage/voltage.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::voltage {
namespace {

/// This bound is more than the segments of a full board.
constexpr int kLargestTotal = 999;

/// Parses `count` numbers from 0 to `most`, separated by slashes.
std::vector<int> parse_numbers(std::string_view text, std::size_t count, int most,
                               std::string_view what) {
  std::vector<int> numbers;
  for (const std::string_view word : split(text, '/')) {
    const std::int64_t number = parse_integer(word).value_or(-1);
    if (number < 0 || number > most) {
      throw InputError(fmt::format("in the {}, {} is not 0 to {}", what, quote(word), most));
    }
    numbers.push_back(static_cast<int>(number));
  }
  if (numbers.size() != count) {
    throw InputError(
        fmt::format("the {} must have {}", what, count_of(static_cast<int>(count), "number")));
  }
  return numbers;
}

}  // namespace

std::string HighVoltage::move_text(Move move) {
  if (move.kind == Move::Kind::kLay) {
    return point_text({move.cell % kStride, move.cell / kStride}) + kSideLetters[move.what];
  }
  if (move.kind == Move::Kind::kPass) {
    return std::string(kPassText);
  }
  return move.what == kUnknown ? "?" : std::to_string(move.what + 1);
}

std::string HighVoltage::position_text(const State& state) const {
  std::vector<std::string> laid;
  for_each_bit(state.board.filled, [&](int cell) {
    laid.push_back(point_text({cell % kStride, cell / kStride}) + '=' +
                   tiles().faces[state.board.faces[cell]].word);
  });
  std::string companies;
  for (Seat seat = 0; seat < seats(); ++seat) {
    const int company = state.companies[seat];
    companies += seat >= state.dealt ? '-' : (company == kUnknown ? '?' : kCompanyLetters[company]);
  }
  return fmt::format("{} {} {} {} {} {} {}", join(laid, "/"),
                     join(std::span(state.bag).first(tiles().kinds.size()), "/"), companies,
                     join(state.points, "/"), join(std::span(state.tokens).first(seats()), "/"),
                     state.layer, state.drawn == kUnknown ? 0 : state.drawn + 1);
}

void HighVoltage::parse_board(std::string_view text, State& state) const {
  for (const std::string_view item : split(text, '/')) {
    const std::vector<std::string_view> parts = split(item, '=');
    const std::optional<Point> point = parts.size() == 2 ? parse_point(parts[0]) : std::nullopt;
    if (!point || point->row < 0 || point->row >= rules_.size || point->column >= rules_.size) {
      throw InputError(fmt::format("{} is not a cell of the board, = and a tile", quote(item)));
    }
    const int cell = point->row * kStride + point->column;
    if (state.board.faces[cell] != 0) {
      throw InputError(fmt::format("{} has two tiles", point_text(*point)));
    }
    const int face = tiles().face_named(parts[1]);
    if (face == 0) {
      throw InputError(fmt::format("the set has no tile {}", quote(parts[1])));
    }
    lay(state, face, cell);
  }
}

void HighVoltage::parse_bag(std::string_view text, State& state) const {
  for (int kind = 0;
       const int count : parse_numbers(text, tiles().kinds.size(), kLargestTotal, "bag")) {
    if (count > tiles().kinds[kind].count) {
      throw InputError(fmt::format("the bag has more of tile {} than the set", kind + 1));
    }
    add_to_bag(state, kind++, count);
  }
}

void HighVoltage::parse_companies(std::string_view text, State& state) const {
  const std::string_view dealt = text.substr(0, text.find_last_not_of('-') + 1);
  if (std::ssize(text) != seats() || dealt.find_first_not_of("rbgy?") != std::string_view::npos) {
    throw InputError(fmt::format(
        "the companies {} must have r, b, g, y or ? for each seat, and - only at the end",
        quote(text)));
  }
  for (const char letter : dealt) {
    if (letter != '?' && std::ranges::count(dealt, letter) > 1) {
      throw InputError(fmt::format("two seats have the company {}", letter));
    }
    state.companies[state.dealt++] = letter == '?' ? kUnknown : kCompanyLetters.find(letter);
  }
}

HighVoltage::State HighVoltage::parse_position(std::string_view text) const {
  const std::string lower = lowercase(text);
  const auto words = split_words(lower);
  if (words.size() != 7) {
    throw InputError(
        "it must be the board, the bag, the companies, their points, the tokens, the seat to lay "
        "and its tile");
  }
  State state = blank();
  parse_board(words[0], state);
  parse_bag(words[1], state);
  parse_companies(words[2], state);
  std::ranges::copy(parse_numbers(words[3], kCompanies, kLargestTotal, "points"),
                    state.points.begin());
  std::ranges::copy(parse_numbers(words[4], seats(), kLargestTotal, "tokens"),
                    state.tokens.begin());
  state.layer = parse_numbers(words[5], 1, seats() - 1, "seat to lay")[0];
  const int drawn =
      parse_numbers(words[6], 1, static_cast<int>(tiles().kinds.size()), "tile to lay")[0];
  state.drawn = drawn == 0 ? kUnknown : drawn - 1;
  if (state.dealt < seats() && (drawn > 0 || !has_turns_left(state))) {
    throw InputError("every seat must have its company before a tile is drawn");
  }
  return state;
}

}  // namespace ludolab::voltage
