#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "ludolab/core/bits.hpp"
#include "ludolab/core/game.hpp"
#include "ludolab/core/games/tab/track.hpp"
#include "ludolab/core/picture.hpp"

namespace ludolab::tab {

/// The five throws of the sticks, and how many of the 16 ways to fall give each.
inline constexpr int kThrows = 5;
inline constexpr std::array<int, kThrows> kThrowSteps = {1, 2, 3, 4, 6};
inline constexpr std::array<int, kThrows> kThrowWeights = {4, 6, 4, 1, 1};

constexpr bool throws_again(int sticks) {
  return kThrowSteps[sticks] != 2 && kThrowSteps[sticks] != 3;
}

inline constexpr auto kThrowOfFall = [] {
  std::array<std::uint8_t, 16> throws{};
  auto* next = throws.begin();
  for (std::uint8_t sticks = 0; sticks < kThrows; ++sticks) {
    next = std::fill_n(next, kThrowWeights[sticks], sticks);
  }
  return throws;
}();

/// A stack has two ways at a fork, for each of five throws and for a split; then a pass.
constexpr std::size_t most_moves(int stacks) { return stacks * 2 * (kThrows + 1) + 1; }

/// The pieces on one cell. The reach is the highest row, from 1, where they have ended a move.
struct Stack {
  std::uint8_t height : 5;
  std::uint8_t reach : 3;

  static Stack of(int height, int reach) {
    return {static_cast<std::uint8_t>(height), static_cast<std::uint8_t>(reach)};
  }
};

struct Rules {
  int columns = 9;
  int rows = 4;
  bool reenter = false;
  bool pool = false;
  bool invade_only_if_occupied = false;
};

class Tab {
 public:
  struct Move {
    enum class Kind : std::uint8_t { kThrow, kWhole, kSplit, kPass };

    Kind kind;
    std::uint8_t sticks;  ///< the throw that falls or is spent, as an index
    std::uint8_t from;    ///< cells are in seat 0's view
    std::uint8_t to;

    friend bool operator==(Move, Move) = default;
  };

  /// One seat's pieces: a bitboard of four 32-bit rows, in that seat's own view.
  struct Side {
    std::array<RowBits, kMaxRows> converted{};
    RowBits unconverted = 0;
    int pieces = 0;
  };

  struct State {
    std::array<Stack, kCells> stacks{};  ///< in seat 0's view
    std::array<Side, 2> sides{};
    std::array<std::uint32_t, kThrows> unspent{};  ///< how many of each throw
    Seat side = 0;
    bool throwing = true;
    std::uint64_t board_hash = 0;
  };

  explicit Tab(const Rules& rules) : rules_(rules), track_(rules.columns, rules.rows) {}

  [[nodiscard]] const Track& track() const { return track_; }

  static int seats() { return 2; }

  [[nodiscard]] std::size_t max_moves() const { return most_moves(rules_.columns); }

  [[nodiscard]] State start() const {
    State state;
    for (const Seat seat : {0, 1}) {
      for (int cell = 0; cell < rules_.columns; ++cell) {
        put(state, seat, cell, Stack::of(1, 0));
      }
    }
    return state;
  }

  static Seat to_move(const State& state) {
    if (state.sides[0].pieces == 0 || state.sides[1].pieces == 0) {
      return kNobody;
    }
    return state.throwing ? kChance : state.side;
  }

  static int chance_weight(const State& /*state*/, Move outcome) {
    return kThrowWeights[outcome.sticks];
  }

  Move* moves(const State& state, Move* out) const {
    const Seat mover = to_move(state);
    if (mover == kChance) {
      for (std::uint8_t sticks = 0; sticks < kThrows; ++sticks) {
        *out++ = {Move::Kind::kThrow, sticks, 0, 0};
      }
    } else if (mover != kNobody) {
      out = piece_moves(state, out);
    }
    return out;
  }

  [[nodiscard]] Move draw_move(const State& state, Random& random) const {
    if (state.throwing) {
      return {Move::Kind::kThrow, kThrowOfFall[random.below(kThrowOfFall.size())], 0, 0};
    }
    if (const std::optional<Move> move = rules_.pool ? std::nullopt : try_to_draw(state, random)) {
      return *move;
    }
    std::array<Move, most_moves(kRowStride)> legal;
    return legal[random.below(piece_moves(state, legal.data()) - legal.data())];
  }

  void play(State& state, Move move) const {
    if (move.kind == Move::Kind::kThrow) {
      ++state.unspent[move.sticks];
      state.throwing = rules_.pool && throws_again(move.sticks);
      return;
    }
    if (move.kind != Move::Kind::kPass) {
      move_pieces(state, move);
    }
    const bool again = !rules_.pool && last_throws(state) == 0;
    if (move.kind == Move::Kind::kPass || !rules_.pool) {
      state.unspent = {};
    } else {
      --state.unspent[move.sticks];
    }
    if (!rules_.pool || std::ranges::count(state.unspent, 0U) == kThrows) {
      state.throwing = true;
      state.side = again ? state.side : 1 - state.side;
    }
  }

  static Outcome outcome(const State& state) {
    return Outcome::win(state.sides[0].pieces == 0 ? 1 : 0, "all captured");
  }

  static std::uint64_t hash(const State& state) {
    std::uint64_t turn = state.side * 2 + (state.throwing ? 1 : 0);
    for (const std::uint32_t count : state.unspent) {
      turn = turn * 4093 + count;
    }
    return combine(state.board_hash, turn);
  }

  /// The stack on a cell of `seat`'s view, whoever owns it.
  [[nodiscard]] Stack stack_at(const State& state, Seat seat, int cell) const {
    return state.stacks[track_.view(seat, cell)];
  }

  /// Whether `seat` has pieces on a cell of its own view.
  static bool holds(const State& state, Seat seat, int cell) {
    return (occupied(state.sides[seat], row_of(cell)) & bit_of(cell)) != 0;
  }

  static RowBits occupied(const Side& side, int row) {
    return side.converted[row] | (row == 0 ? side.unconverted : 0);
  }

  /// Calls `visit(from, to)`, in `seat`'s view, for each way it has to go `steps` cells.
  template <class Visit>
  void for_each_route(const State& state, Seat seat, int steps, Visit&& visit) const {
    const Side& side = state.sides[seat];
    const auto land = [&](int from, int to) {
      if (row_of(to) != 0 || (side.unconverted & bit_of(to)) == 0) {
        visit(from, to);
      }
    };
    for (int row = 0; row < rules_.rows; ++row) {
      const RowBits movers = movers_in(side, row, steps);
      const RowBits staying = movers & (track_.full_row() >> steps);
      for_each_bit(staying,
                   [&](int step) { land(cell_at(row, step), cell_at(row, step + steps)); });
      for_each_bit(movers ^ staying, [&](int step) {
        const int from = cell_at(row, step);
        for_each_bit(rows_after(state, seat, from),
                     [&](int next) { land(from, cell_at(next, step + steps - rules_.columns)); });
      });
    }
  }

  /// Calls `visit(steps, to)`, in `seat`'s view, for each way it has to an enemy stack that is up
  /// to seven cells ahead.
  template <class Visit>
  void for_each_threat(const State& state, Seat seat, Visit&& visit) const {
    const Side& side = state.sides[seat];
    std::array<std::uint64_t, kMaxRows> enemies{};
    for (int row = 0; row < rules_.rows; ++row) {
      enemies[rules_.rows - 1 - row] = track_.facing(occupied(state.sides[1 - seat], row));
    }
    for (int row = 0; row < rules_.rows; ++row) {
      for_each_bit(movers_in(side, row, 1), [&](int step) {
        const int from = cell_at(row, step);
        const std::uint64_t range = (side.converted[row] & bit_of(from)) != 0 ? 0xfe : 2;
        for_each_bit((enemies[row] >> step) & range,
                     [&](int steps) { visit(steps, from + steps); });
        const int to_the_end = rules_.columns - step;
        for_each_bit(rows_after(state, seat, from), [&](int next) {
          for_each_bit((enemies[next] << to_the_end) & range,
                       [&](int steps) { visit(steps, cell_at(next, steps - to_the_end)); });
        });
      });
    }
  }

  [[nodiscard]] std::string move_text(Move move) const;
  [[nodiscard]] std::string position_text(const State& state) const;
  [[nodiscard]] State parse_position(std::string_view text) const;
  [[nodiscard]] std::string diagram(const State& state) const;
  [[nodiscard]] Scenery scenery() const;
  [[nodiscard]] std::vector<Token> tokens(const State& state) const;

 private:
  [[nodiscard]] RowBits movers_in(const Side& side, int row, int steps) const {
    const RowBits converting = row == 0 && steps == 1 ? std::bit_floor(side.unconverted) : 0;
    return row == rules_.rows - 1 && occupied(side, 0) != 0 ? 0 : side.converted[row] | converting;
  }

  /// For one throw in hand. Each stack that may move has a ticket, and a second one for a fork if
  /// it leaves its row. It gives up on a blank, and where there might be a split or a pass.
  [[nodiscard]] std::optional<Move> try_to_draw(const State& state, Random& random) const {
    const Seat seat = state.side;
    const Side& side = state.sides[seat];
    unsigned sticks = 0;
    for (unsigned index = 1; index < kThrows; ++index) {
      sticks += index * state.unspent[index];
    }
    const int steps = kThrowSteps[sticks];
    // The first tickets of two rows and then of the other two, and the same for second tickets.
    std::array<std::uint64_t, 4> tickets{};
    int stacks = std::popcount(side.unconverted);
    for (int row = 0; row < kMaxRows; ++row) {
      const std::uint64_t movers = movers_in(side, row, steps);
      tickets[row / 2] |= movers << (row % 2 * kRowStride);
      tickets[2 + row / 2] |= (movers & ~(track_.full_row() >> steps)) << (row % 2 * kRowStride);
      stacks += std::popcount(side.converted[row]);
    }
    std::array<unsigned, 5> before{};
    for (std::size_t word = 0; word < tickets.size(); ++word) {
      before[word + 1] = before[word] + std::popcount(tickets[word]);
    }
    const bool all_leave = before[4] == 2 * before[2];
    if (before[4] == 0 || (stacks < side.pieces && (steps == 1 || all_leave))) {
      return std::nullopt;
    }
    const unsigned ticket = random.below(before[4]);
    const auto word = std::ranges::count_if(std::span(before).subspan(1, 3),
                                            [&](unsigned count) { return count <= ticket; });
    const int from =
        static_cast<int>(word % 2) * 2 * kRowStride + nth_bit(tickets[word], ticket - before[word]);
    int to = from + steps;
    if (step_of(from) + steps >= rules_.columns) {
      const unsigned rows = rows_after(state, seat, from);
      const unsigned chosen = word < 2 ? rows : rows & (rows - 1);
      if (chosen == 0) {
        return std::nullopt;
      }
      to = cell_at(std::countr_zero(chosen), step_of(from) + steps - rules_.columns);
    }
    if (row_of(to) == 0 && (side.unconverted & bit_of(to)) != 0) {
      return std::nullopt;
    }
    return Move{Move::Kind::kWhole, static_cast<std::uint8_t>(sticks), track_.view(seat, from),
                track_.view(seat, to)};
  }

  /// The rows, as bits, into which the stack on `from` may turn at the end of its own.
  [[nodiscard]] unsigned rows_after(const State& state, Seat seat, int from) const {
    constexpr unsigned kHome = 1;
    const int row = row_of(from);
    const int base = rules_.rows - 1;
    if (row == 0 || row == base) {
      return 1U << (row == 0 ? 1 : base - 1);
    }
    const unsigned reentry = row == 1 && rules_.reenter ? kHome : 0;
    if (row + 1 < base) {
      return (1U << (row + 1)) | reentry;
    }
    const bool may_invade =
        stack_at(state, seat, from).reach < rules_.rows &&
        (!rules_.invade_only_if_occupied || occupied(state.sides[1 - seat], 0) != 0);
    const unsigned invasion = may_invade ? 1U << base : 0;
    const unsigned turn_back = rules_.rows == 4 || !may_invade ? 1U << (row - 1) : 0;
    return invasion | turn_back | reentry;
  }

  /// The 2s and 3s in hand: the throws that end a turn's throwing.
  static std::size_t last_throws(const State& state) { return state.unspent[1] + state.unspent[2]; }

  static bool reduces(Stack stack, int from, int to) {
    return stack.height > 1 && row_of(to) != row_of(from) && row_of(to) < stack.reach;
  }

  Move* piece_moves(const State& state, Move* out) const {
    const Seat seat = state.side;
    bool may_pass = true;
    for (std::uint8_t sticks = 0; sticks < kThrows; ++sticks) {
      if (state.unspent[sticks] == 0) {
        continue;
      }
      for_each_route(state, seat, kThrowSteps[sticks], [&](int from, int to) {
        const Stack stack = stack_at(state, seat, from);
        const bool may_split = stack.height > 1 && kThrowSteps[sticks] == 1;
        Move move{Move::Kind::kWhole, sticks, track_.view(seat, from), track_.view(seat, to)};
        *out++ = move;
        if (may_split) {
          move.kind = Move::Kind::kSplit;
          *out++ = move;
        }
        may_pass = may_pass && !may_split && reduces(stack, from, to);
      });
    }
    if (may_pass) {
      *out++ = {Move::Kind::kPass, 0, 0, 0};
    }
    return out;
  }

  void move_pieces(State& state, Move move) const {
    const Seat seat = state.side;
    const int from = track_.view(seat, move.from);
    const int to = track_.view(seat, move.to);
    const Stack lifted = take(state, seat, from);
    int height = lifted.height;
    int reach = std::max<int>(lifted.reach, row_of(to) + 1);
    if (move.kind == Move::Kind::kSplit) {
      put(state, seat, from, Stack::of(height - 1, lifted.reach));
      height = 1;
    } else if (reduces(lifted, from, to)) {
      height = 1;
    }
    if (holds(state, seat, to)) {
      const Stack joined = take(state, seat, to);
      height += joined.height;
      reach = std::max<int>(reach, joined.reach);
    } else if (state.stacks[move.to].height > 0) {
      take(state, 1 - seat, track_.view(1 - seat, move.to));
    }
    put(state, seat, to, Stack::of(height, reach));
  }

  void put(State& state, Seat seat, int cell, Stack stack) const {
    state.stacks[track_.view(seat, cell)] = stack;
    state.sides[seat].pieces += stack.height;
    toggle(state, seat, cell, stack);
  }

  Stack take(State& state, Seat seat, int cell) const {
    const Stack stack = std::exchange(state.stacks[track_.view(seat, cell)], Stack{});
    state.sides[seat].pieces -= stack.height;
    toggle(state, seat, cell, stack);
    return stack;
  }

  static void toggle(State& state, Seat seat, int cell, Stack stack) {
    Side& side = state.sides[seat];
    (stack.reach == 0 ? side.unconverted : side.converted[row_of(cell)]) ^= bit_of(cell);
    state.board_hash ^= mix(((seat * kCells + cell) * 32 + stack.height) * 8 + stack.reach);
  }

  void parse_row(State& state, int row, std::string_view text) const;
  void parse_throws(State& state, std::string_view digits) const;

  Rules rules_;
  Track track_;
};

static_assert(HasNotation<Tab> && HasChance<Tab>);

}  // namespace ludolab::tab
