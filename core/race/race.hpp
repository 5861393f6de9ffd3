#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "ludolab/core/game.hpp"
#include "ludolab/core/race/closest.hpp"
#include "ludolab/core/race/course.hpp"
#include "ludolab/core/race/notation.hpp"
#include "ludolab/core/race/trapping.hpp"
#include "ludolab/core/text.hpp"

namespace ludolab::race {

/// Plays any race game whose board fits `kBits` bits.
template <int kBits>
class Race {
 public:
  using Cells = Bitboard<kBits>;
  using Piece = typename Course<kBits>::Piece;

  struct Move {
    std::uint16_t from;
    std::uint16_t to;

    friend bool operator==(Move, Move) = default;
  };
  static constexpr Move kPass = {0, 0};

  struct State : Position<kBits> {
    std::uint64_t board_hash = 0;
    int ply = 0;
    Seat side = 0;
    Seat winner = kNobody;
  };

  explicit Race(Rules rules)
      : course_(std::move(rules)),
        trapping_(course_),
        closest_(course_),
        last_ply_(course_.rules().limit * seats()) {}

  [[nodiscard]] const Course<kBits>& course() const { return course_; }

  [[nodiscard]] int seats() const { return rules().seats; }

  /// At worst, each of a seat's pieces reaches every empty cell.
  [[nodiscard]] std::size_t max_moves() const {
    return course_.pieces(0).size() * (course_.board().count() - course_.pieces().size()) + 1;
  }

  [[nodiscard]] State start() const {
    Placement placement;
    for (const Army& army : rules().armies) {
      placement.armies.push_back(army.start);
    }
    return state_of(placement);
  }

  [[nodiscard]] Seat to_move(const State& state) const {
    return state.winner != kNobody || state.ply == last_ply_ ? kNobody : state.side;
  }

  Move* moves(const State& state, Move* out) const {
    if (to_move(state) == kNobody) {
      return out;
    }
    Move* const first = out;
    for_each_piece(state, [&](int from, Cells destinations) {
      destinations.for_each([&](int to) { *out++ = move_of(from, to); });
    });
    if (out == first) {
      *out++ = kPass;
    }
    return out;
  }

  [[nodiscard]] std::size_t count_moves(const State& state) const {
    if (to_move(state) == kNobody) {
      return 0;
    }
    int count = 0;
    for_each_piece(state, [&](int, Cells destinations) { count += destinations.count(); });
    return std::max(count, 1);
  }

  void play(State& state, Move move) const {
    const Seat mover = state.side;
    if (move != kPass) {
      const Piece& piece = course_.piece_on(state, mover, move.from);
      lift(state, piece);
      put(state, piece, move.to);
    }
    ++state.ply;
    state.side = next_seat(mover);
    state.winner = winner_after(state, mover);
  }

  static Outcome outcome(const State& state) {
    return state.winner == kNobody ? Outcome::draw("move limit")
                                   : Outcome::win(state.winner, "goal reached");
  }

  static std::uint64_t hash(const State& state) { return combine(state.board_hash, state.ply); }

  [[nodiscard]] std::string move_text(Move move) const {
    if (move == kPass) {
      return std::string(kPassText);
    }
    return point_text(grid().point_of(move.from)) + '-' + point_text(grid().point_of(move.to));
  }

  /// Also reads the whole path of a chain, whose every jump must be legal.
  [[nodiscard]] std::optional<Move> parse_move(const State& state, std::string_view text) const {
    if (equal_ignoring_case(text, kPassText)) {
      return kPass;
    }
    const auto path = parse_path(grid(), text);
    if (!path || path->front() == path->back() || !state.owned[state.side].has(path->front())) {
      return std::nullopt;
    }
    const auto& mover = course_.mover(course_.piece_on(state, state.side, path->front()));
    const Cells others = state.occupied - Cells::of(path->front());
    for (std::size_t hop = 1; path->size() > 2 && hop < path->size(); ++hop) {
      if (!mover.landings(Cells::of((*path)[hop - 1]), others).has((*path)[hop])) {
        return std::nullopt;
      }
    }
    return move_of(path->front(), path->back());
  }

  [[nodiscard]] std::string position_text(const State& state) const {
    return placement_text(rules(), placement_of(state));
  }
  [[nodiscard]] State parse_position(std::string_view text) const {
    return state_of(parse_placement(rules(), text));
  }
  [[nodiscard]] std::string diagram(const State& state) const {
    return draw_placement(rules(), placement_of(state));
  }

 private:
  [[nodiscard]] const Rules& rules() const { return course_.rules(); }
  [[nodiscard]] const Grid& grid() const { return course_.grid(); }
  [[nodiscard]] Seat next_seat(Seat seat) const { return seat + 1 == seats() ? 0 : seat + 1; }

  static Move move_of(int from, int to) {
    return {static_cast<std::uint16_t>(from), static_cast<std::uint16_t>(to)};
  }

  /// Calls `visit(from, destinations)` with the legal moves of each of the mover's pieces.
  template <class Visit>
  void for_each_piece(const State& state, Visit&& visit) const {
    Cells last_exits;
    if (!rules().trapping_allowed) {
      trapping_.for_each_last_exit(course_, state, state.side,
                                   [&](Cells last_exit, Cells) { last_exits |= last_exit; });
    }
    for (const Piece& piece : course_.pieces(state.side)) {
      const int from = state.cell_of[piece.index];
      const Cells destinations = course_.destinations(state, piece);
      visit(from, destinations.meets(last_exits) ? without_traps(state, from, destinations)
                                                 : destinations);
    }
  }

  [[nodiscard]] Cells without_traps(const State& state, int from, Cells destinations) const {
    trapping_.for_each_last_exit(course_, state, state.side, [&](Cells last_exit, Cells exits) {
      if (destinations.meets(last_exit) && !exits.has(from) &&
          after(*this, state, move_of(from, last_exit.lowest())).winner != state.side) {
        destinations -= last_exit;
      }
    });
    return destinations;
  }

  [[nodiscard]] Seat winner_after(const State& state, Seat mover) const {
    if (rules().goal != Goal::kFilled) {
      const bool won = state.arrived[mover] == course_.pieces(mover).size() ||
                       (rules().goal == Goal::kClosest && closest_.reached(course_, state, mover));
      return won ? mover : kNobody;
    }
    Seat seat = mover;
    do {
      const auto& [home, target] = course_.camps(seat);
      if (state.arrived[seat] > 0 && target.within(state.occupied) &&
          !state.owned[seat].meets(home)) {
        return seat;
      }
      seat = next_seat(seat);
    } while (seat != mover);
    return kNobody;
  }

  static void lift(State& state, const Piece& piece) {
    const int cell = state.cell_of[piece.index];
    state.arrived[piece.seat] -= piece.target.has(cell) ? 1 : 0;
    toggle(state, piece, cell);
  }

  static void put(State& state, const Piece& piece, int cell) {
    state.cell_of[piece.index] = static_cast<std::uint8_t>(cell);
    state.arrived[piece.seat] += piece.target.has(cell) ? 1 : 0;
    toggle(state, piece, cell);
  }

  static void toggle(State& state, const Piece& piece, int cell) {
    state.occupied ^= Cells::of(cell);
    state.owned[piece.seat] ^= Cells::of(cell);
    state.board_hash ^= combine(piece.army, cell);
  }

  /// The goal is judged as if the previous seat had just moved.
  [[nodiscard]] State state_of(const Placement& placement) const {
    State state;
    auto piece = course_.pieces().begin();
    for (const std::vector<Point>& army : placement.armies) {
      for (const Point point : army) {
        put(state, *piece++, grid().cell_of(point));
      }
    }
    state.ply = placement.ply;
    state.side = state.ply % seats();
    state.winner = winner_after(state, (state.side + seats() - 1) % seats());
    return state;
  }

  [[nodiscard]] Placement placement_of(const State& state) const {
    Placement placement{std::vector<std::vector<Point>>(rules().armies.size()), state.ply};
    for (const Piece& piece : course_.pieces()) {
      placement.armies[piece.army].push_back(grid().point_of(state.cell_of[piece.index]));
    }
    return placement;
  }

  Course<kBits> course_;
  Trapping<kBits> trapping_;
  ClosestGoal<kBits> closest_;
  int last_ply_;
};

}  // namespace ludolab::race
