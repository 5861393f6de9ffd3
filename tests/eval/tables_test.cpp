#include <cctype>
#include <set>

#include <gmock/gmock.h>

#include "ludolab/core/games/othello/othello.hpp"

#include "support/games.hpp"

namespace ludolab::test {
namespace {

std::multiset<int> entries_of(const LoadedGame& game, const AnyState& state, Seat seat) {
  std::vector<EntryCount> entries;
  game.features->append_entries(state, seat, entries);
  std::multiset<int> all;
  for (const EntryCount count : entries) {
    for (int time = 0; time < count.times; ++time) {
      all.insert(count.entry);
    }
  }
  return all;
}

/// Moves each letter of a position's board to the place that `place` gives for its row and column.
template <class Place>
std::string rearranged(std::string text, int size, int stride, Place place) {
  const std::string before = text;
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      const auto [new_row, new_column] = place(row, column);
      text[new_row * stride + new_column] = before[row * stride + column];
    }
  }
  return text;
}

void expect_square_symmetry(std::string_view spec, int size, int stride) {
  const LoadedGame game = load(spec);
  std::set<std::multiset<int>> different;
  const std::vector<AnyState> states = random_states(game, 3, 140);
  for (const AnyState& state : std::span(states).first(states.size() - 1)) {
    const std::string text = game.rules->position_text(state);
    const auto both_seats = [&](const std::string& position) {
      std::multiset<int> all = entries_of(game, game.rules->parse_position(position), 0);
      all.merge(entries_of(game, game.rules->parse_position(position), 1));
      return all;
    };
    const auto mirror = [&](int row, int column) { return std::pair(row, size - 1 - column); };
    const auto transpose = [](int row, int column) { return std::pair(column, row); };
    ASSERT_EQ(both_seats(rearranged(text, size, stride, mirror)), both_seats(text)) << text;
    ASSERT_EQ(both_seats(rearranged(text, size, stride, transpose)), both_seats(text)) << text;
    different.insert(both_seats(text));
  }
  EXPECT_GT(different.size(), states.size() / 2);
}

TEST(Tables, OthelloAndEntropyHaveTheSymmetriesOfASquare) {
  expect_square_symmetry("othello", 8, 8);
  expect_square_symmetry("entropy", 7, 8);
}

TEST(Tables, OthellosEdgePatternsTellApartAllButMirrorImages) {
  const LoadedGame game = load("othello");
  const std::vector<std::size_t> rows = game.weights_format().rows_of("row_2");
  std::set<std::size_t> seen;
  for (int code = 0; code < 6561; ++code) {
    std::array<othello::Discs, 3> discs{};
    for (int column = 0, rest = code; column < 8; ++column, rest /= 3) {
      discs[rest % 3] |= othello::Discs{0x100} << column;
    }
    for (const int entry :
         entries_of(game, AnyState::holding(othello::Othello::State{{discs[1], discs[2]}}), 0)) {
      seen.insert(entry + game.features->declared().size());
    }
  }
  // (3^8 + 3^4) / 2, by Burnside's lemma.
  EXPECT_EQ(std::distance(seen.lower_bound(rows.front()), seen.upper_bound(rows.back())), 3321);
}

TEST(Tables, XiangqiIsTheSameInAMirror) {
  const LoadedGame game = load("xiangqi");
  for (const AnyState& state : random_states(game, 3, 200)) {
    std::string text = game.rules->position_text(state);
    for (std::size_t start = 0, end = 0; text[end] != ' '; start = end + 1) {
      end = text.find_first_of("/ ", start);
      std::reverse(text.begin() + start, text.begin() + end);
    }
    for (const Seat seat : {0, 1}) {
      ASSERT_EQ(entries_of(game, game.rules->parse_position(text), seat),
                entries_of(game, state, seat))
          << text;
    }
  }
}

TEST(Tables, AtTheStartOfARaceOnlyTheTurnTellsTheSeatsApart) {
  for (const char* spec : {"halma:players=4", "chinese-checkers:players=6", "baraonda", "salta"}) {
    const LoadedGame game = load(spec);
    AnyState state = game.rules->start();
    const std::multiset<int> first = entries_of(game, state, 0);
    for (Seat seat = 1; seat < game.rules->seats(); ++seat) {
      game.rules->skip_turn(state);
      EXPECT_EQ(entries_of(game, state, seat), first) << spec;
    }
  }
}

}  // namespace
}  // namespace ludolab::test
