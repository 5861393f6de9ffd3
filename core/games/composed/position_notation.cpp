#include "ludolab/core/games/composed/position_notation.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include <fmt/core.h>

#include "ludolab/core/board/cell_list.hpp"
#include "ludolab/core/games/composed/turns.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::composed {
namespace {

using WideTurns = Turns<kWidestBitboard>;

/// The names of the fields that a game's positions have, besides `over`.
std::vector<std::string> fields_of(const CompiledRules& rules) {
  std::vector<std::string> names;
  for (const auto& [name, is_needed] : {std::pair("phase", rules.source().phases.size() > 1),
                                        {"throw", rules.throw_weights > 0},
                                        {"seeds", rules.seed_cells > 0},
                                        {"hand", rules.has_hands},
                                        {"score", rules.has_scores},
                                        {"last", rules.uses_last},
                                        {"moves", rules.uses_moves || rules.source().limit},
                                        {"idle", rules.uses_idle}}) {
    if (is_needed) {
      names.emplace_back(name);
    }
  }
  return names;
}

/// A field that is a list of numbers, each from `least` to `most`.
struct NumberField {
  int least;
  int most;
  std::vector<int> values;
  std::vector<std::function<void(int)>> setters;

  template <class Number>
  void add(Number& number) {
    values.push_back(number);
    setters.emplace_back([&number](int value) { number = static_cast<Number>(value); });
  }
};

NumberField number_field(const CompiledRules& rules, Counters& state, std::string_view name) {
  NumberField field{0, std::min(rules.limit, kHighestLimit)};
  if (name == "seeds") {
    field.most = kMaxSeeds;
    rules.board.for_each([&](int cell) { field.add(state.seeds[cell]); });
  } else if (name == "hand") {
    field.most = kMaxInHand;
    for (int index = 0; index < rules.seats * rules.kinds; ++index) {
      if (!rules.source().kinds[index % rules.kinds].hand.empty()) {
        field.add(state.hands[index]);
      }
    }
  } else if (name == "score") {
    field = {-kMaxScore, kMaxScore};
    std::for_each_n(state.scores.begin(), rules.seats, [&](auto& score) { field.add(score); });
  } else {
    field.add(name == "moves" ? state.moves : state.idle);
  }
  return field;
}

/// Returns an empty text for a field that has no value now.
std::string field_text(const CompiledRules& rules, Counters state, std::string_view name) {
  const Rules& source = rules.source();
  if (name == "phase") {
    return source.phases[state.phase];
  }
  if (name == "throw") {
    return state.thrown == 0 ? "" : std::to_string(source.throws[state.thrown - 1].sum);
  }
  if (name == "last") {
    return state.last == kNoCell ? "" : point_text(rules.grid().point_of(state.last));
  }
  return join(number_field(rules, state, name).values, ",");
}

int number_in(std::string_view text, const std::string& name, int least, int most) {
  return std::stoi(Option::integer(name, {least, most}, {}, "").canonical(text));
}

int index_among(std::string_view word, const std::string& name,
                const std::vector<std::string>& words) {
  const std::string found = Option::choice(name, words, words.front(), "").canonical(word);
  return static_cast<int>(std::ranges::find(words, found) - words.begin());
}

void parse_field(const CompiledRules& rules, WideState& state, const std::string& name,
                 std::string_view text) {
  const Rules& source = rules.source();
  if (name == "phase") {
    state.phase = index_among(text, name, source.phases);
  } else if (name == "throw") {
    std::vector<std::string> sums(source.throws.size());
    std::ranges::transform(source.throws, sums.begin(),
                           [](Throw outcome) { return std::to_string(outcome.sum); });
    state.thrown = 1 + index_among(text, name, sums);
  } else if (name == "last") {
    state.last = rules.grid().cell_of(parse_cell(rules.grid(), text));
  } else {
    const NumberField field = number_field(rules, state, name);
    const std::vector<std::string_view> words = split(text, ',');
    if (words.size() != field.values.size()) {
      throw InputError(fmt::format("{} takes {}, not {}", name,
                                   count_of(std::ssize(field.values), "number"), words.size()));
    }
    for (std::size_t index = 0; index < words.size(); ++index) {
      field.setters[index](number_in(words[index], name, field.least, field.most));
    }
  }
}

void put_letter(const CompiledRules& rules, WideState& state, Point point, char letter) {
  const auto piece =
      std::ranges::find(rules.pieces, letter, [&](Content one) { return letter_of(rules, one); });
  if (piece == rules.pieces.end()) {
    std::string letters;
    std::ranges::for_each(rules.pieces, [&](Content one) { letters += letter_of(rules, one); });
    throw InputError(fmt::format("{} is not a piece; the letters are {}",
                                 quote(std::string(1, letter)), join(letters, ", ")));
  }
  const WideCells cell = WideCells::of(rules.grid().cell_of(point));
  state.planes[kEmptyPlane] -= cell;
  for (int plane = 0; plane < rules.planes; ++plane) {
    state.planes[plane] |= rules.is_in_plane(*piece, plane) ? cell : WideCells();
  }
}

void check_position(const CompiledRules& rules, const WideState& state) {
  for (Seat seat = 0; seat < rules.seats; ++seat) {
    const auto* const hands = &state.hands[rules.hand_index(seat, 0)];
    const int pieces =
        std::accumulate(hands, hands + rules.kinds, state.planes[plane_of(seat)].count());
    if (pieces > rules.max_pieces[seat]) {
      throw InputError(fmt::format("seat {} has {} pieces, and can never have more than {}", seat,
                                   pieces, rules.max_pieces[seat]));
    }
  }
  if (const int seeds = std::accumulate(state.seeds.begin(), state.seeds.end(), 0);
      seeds > kMaxSeeds) {
    throw InputError(fmt::format("there are {} seeds, and the limit is {}", seeds, kMaxSeeds));
  }
  if (state.thrown > 0 &&
      !rules.programs[rules.program_index(state.phase, state.seat, 0)].awaits_throw) {
    throw InputError("this phase has no throw");
  }
}

/// Works out whether the game is over from the position alone, as if the seat before had just
/// moved.
WideState judged(const CompiledRules& rules, WideState state) {
  const Seat previous = (state.seat + rules.seats - 1) % rules.seats;
  const Program& program = rules.programs[rules.program_index(state.phase, previous, 0)];
  const WideTurns turns(rules);
  if (state.thrown > 0 || !turns.ends(state, program, program.after_move, Interpreter(state))) {
    turns.begin_turn(state);
  }
  return state;
}

std::string over_text(const WideState& state) {
  if (state.mover != kNobody) {
    return "no";
  }
  return state.winners == 0 ? "draw" : join(Outcome{state.winners}.winning_seats(), ",");
}

void parse_over(const CompiledRules& rules, WideState& state, const std::string& text) {
  if (text == "no") {
    WideTurns(rules).begin_turn(state);
    return;
  }
  unsigned winners = 0;
  for (const std::string_view seat :
       text == "draw" ? std::vector<std::string_view>() : split(text, ',')) {
    winners |= 1U << number_in(seat, "a winning seat", 0, rules.seats - 1);
  }
  WideTurns::end(state, {static_cast<std::uint8_t>(winners), Reason::kRule});
}

}  // namespace

Content content_of(const CompiledRules& rules, const WideState& state, Point point) {
  const auto piece = std::ranges::find_if(rules.pieces, [&](Content one) {
    return rules.cells_of(state, one).has(rules.grid().cell_of(point));
  });
  return piece == rules.pieces.end() ? Content() : *piece;
}

char letter_of(const CompiledRules& rules, Content piece) {
  return piece.kind == kAnyKind
             ? '\0'
             : rules.source().kinds[piece.kind].letters[std::max(piece.owner, 0)];
}

std::string_view reason_text(Reason reason) {
  constexpr std::array<std::string_view, 9> kTexts = {"rule",      "line",       "connection",
                                                      "one group", "goal",       "count",
                                                      "no moves",  "repetition", "limit"};
  return kTexts[static_cast<int>(reason)];
}

std::string text_of(const CompiledRules& rules, const WideState& state) {
  const Grid& grid = rules.grid();
  std::string text = rows_text(grid.row_widths(), [&](Point counted) {
    return letter_of(rules, content_of(rules, state, grid.nth_in_row(counted)));
  });
  text += fmt::format(" {}", int{state.seat});
  for (const std::string& name : fields_of(rules)) {
    if (const std::string value = field_text(rules, state, name); !value.empty()) {
      text += fmt::format(" {}={}", name, value);
    }
  }
  const std::string over = over_text(state);
  return over == over_text(judged(rules, state)) ? text : text + " over=" + over;
}

WideState parse_position(const CompiledRules& rules, std::string_view text) {
  const Grid& grid = rules.grid();
  WideState state;
  state.planes[kEmptyPlane] = rules.board;
  parse_rows(take_word(text), grid.row_widths(), 1, [&](Point counted, char letter) {
    put_letter(rules, state, grid.nth_in_row(counted), letter);
  });
  if (text.empty()) {
    throw InputError("the seat to move must follow the rows");
  }
  state.seat = number_in(take_word(text), "the seat to move", 0, rules.seats - 1);
  std::vector<std::string> names = fields_of(rules);
  names.emplace_back("over");
  std::map<std::string, std::string> fields;
  for (const std::string_view word : split_words(text)) {
    const std::size_t sign = word.find('=');
    const std::string name = lowercase(word.substr(0, sign));
    if (sign == std::string_view::npos || std::ranges::count(names, name) == 0) {
      throw InputError(fmt::format("{} is not a field such as {}=...; {}", quote(word),
                                   names.front(), suggest(name, names)));
    }
    if (!fields.emplace(name, lowercase(word.substr(sign + 1))).second) {
      throw InputError(fmt::format("it has {}= twice", name));
    }
  }
  const auto over = fields.extract("over");
  for (const auto& [name, value] : fields) {
    parse_field(rules, state, name, value);
  }
  check_position(rules, state);
  if (!over) {
    return judged(rules, state);
  }
  parse_over(rules, state, over.mapped());
  return state;
}

}  // namespace ludolab::composed
