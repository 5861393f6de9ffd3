#pragma once

#include <algorithm>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "ludolab/core/game.hpp"
#include "ludolab/core/games/race/compiled_rules.hpp"
#include "ludolab/core/games/race/end_conditions.hpp"
#include "ludolab/core/games/race/move.hpp"
#include "ludolab/core/games/race/move_sampler.hpp"
#include "ludolab/core/games/race/notation.hpp"
#include "ludolab/core/games/race/trapping.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::race {

/// Plays any race game whose board fits `kBits` bits.
template <int kBits>
class Race {
 public:
  using Cells = Bitboard<kBits>;
  using Piece = typename CompiledRules<kBits>::Piece;

  using Move = race::Move;

  struct State : Position<kBits> {
    int ply = 0;  ///< negative while pieces are still to be dropped
    Seat side = 0;
    Verdict verdict;
  };

  [[gnu::cold]] explicit Race(Rules rules)
      : compiled_(std::move(rules)),
        trapping_(compiled_.rules()),
        end_conditions_(compiled_),
        sampler_(compiled_.rules(), compiled_.parity_board()),
        has_forced_jumps_(std::ranges::any_of(compiled_.pieces(), &Piece::must_jump)) {}

  [[nodiscard]] const CompiledRules<kBits>& compiled() const { return compiled_; }

  [[nodiscard]] int seats() const { return rules().seats; }

  /// At worst, each of a seat's pieces reaches every empty cell.
  [[nodiscard]] std::size_t max_moves() const {
    std::size_t most = 0;
    std::size_t empty = compiled_.board().count();
    for (const Army& army : rules().armies) {
      most = std::max(most, compiled_.pieces(army.seat).size());
      empty -= army.start.size();
    }
    return most * empty + 1;
  }

  [[nodiscard]] State start() const { return state_of(start_placement(rules())); }

  static Seat to_move(const State& state) {
    return state.verdict.ending == Ending::kNone ? state.side : kNobody;
  }

  Move* moves(const State& state, Move* out) const {
    if (to_move(state) == kNobody) {
      return out;
    }
    Move* const first = out;
    for_each_origin(state, [&](int from, Cells destinations) {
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
    for_each_origin(state, [&](int, Cells destinations) { count += destinations.count(); });
    return std::max(count, 1);
  }

  [[nodiscard]] bool is_legal(const State& state, Move move) const {
    if (to_move(state) == kNobody) {
      return false;
    }
    if (move != kPass && moves_freely(state)) {
      return move.from < kHand && state.owned[state.side].has(move.from) &&
             !state.occupied.has(move.to) &&
             compiled_.can_reach(state, compiled_.piece_on(state, move.from), move.to) &&
             is_allowed(state, move.from, move.to);
    }
    bool can_move = false;
    bool is_listed = false;
    for_each_origin(state, [&](int from, Cells destinations) {
      can_move = can_move || destinations.any();
      is_listed = is_listed || (from == move.from && destinations.has(move.to));
    });
    return move == kPass ? !can_move : is_listed;
  }

  [[nodiscard]] Move draw_move(const State& state, Random& random) const {
    if (moves_freely(state)) {
      if (const Move move = sampler_.sample(compiled_, state, state.side, random);
          move != kPass && is_allowed(state, move.from, move.to)) {
        return move;
      }
    }
    return sample_by_reservoir(state, random);
  }

  void play(State& state, Move move) const {
    if (move.from >= kHand) {
      compiled_.put(state, compiled_.piece_in_hand(state, move.from - kHand), move.to);
    } else if (move != kPass) {
      compiled_.relocate(state, compiled_.piece_on(state, move.from), move.to);
    }
    state.verdict = end_conditions_.after_move(compiled_, state, state.side, ++state.ply);
    state.side = compiled_.next_seat(state.side);
  }

  bool skip_turn(State& state) const {
    if (state.ply >= 0) {
      play(state, kPass);
      return true;
    }
    return false;
  }

  static Outcome outcome(const State& state) { return state.verdict.outcome(); }

  static std::uint64_t hash(const State& state) { return combine(state.board_hash, state.ply); }

  [[nodiscard]] std::uint64_t hash_within(const State& state, int plies) const {
    const int free_moves = std::min(rules().limit, rules().deadline.value_or(INT_MAX) - 1);
    return state.ply >= 0 && state.ply + plies < free_moves * seats()
               ? state.board_hash + state.side
               : hash(state);
  }

  [[nodiscard]] std::uint64_t layout(const State& state, Seat seat) const {
    std::uint64_t key = 0;
    for (const Piece& piece : compiled_.pieces(seat)) {
      key ^= combine(piece.army, state.cell_of[piece.index]);
    }
    return key;
  }

  [[nodiscard]] std::string move_text(Move move) const { return race::move_text(rules(), move); }

  [[nodiscard]] std::optional<Move> parse_move(const State& state, std::string_view text) const {
    if (equal_ignoring_case(text, kPassText)) {
      return kPass;
    }
    return state.ply < 0 ? parse_drop(rules(), state.side, text) : parse_route(state, text);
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

  [[nodiscard]] Scenery scenery() const { return scenery_of(rules()); }

  [[nodiscard]] std::vector<Token> tokens(const State& state) const {
    return tokens_of(rules(), placement_of(state));
  }

 private:
  [[nodiscard]] const Rules& rules() const { return compiled_.rules(); }
  [[nodiscard]] const Grid& grid() const { return compiled_.grid(); }

  /// Whether no drop or forced jump can be due.
  [[nodiscard]] bool moves_freely(const State& state) const {
    return state.ply >= 0 && !(has_forced_jumps_ && compiled_.jumpers(state, state.side).any());
  }

  /// Calls `visit(from, destinations)` for all the legal moves except a pass.
  template <class Visit>
  void for_each_origin(const State& state, Visit&& visit) const {
    if (state.ply < 0) {
      int army = -1;
      for (const Piece& piece : compiled_.pieces(state.side)) {
        if (state.in_hand(piece.index) && std::exchange(army, piece.army) != piece.army) {
          visit(kHand + army, piece.drop_cells - state.occupied);
        }
      }
      return;
    }
    const Cells risky = risky_cells(state);
    const bool has_risks = risky.any();
    const auto offer = [&](int from, Cells reach) {
      if (has_risks && (reach.meets(risky) || risky.has(from))) {
        reach = legal_destinations(state, from, reach, risky.has(from) ? reach : reach & risky);
      }
      visit(from, reach);
      return reach.any();
    };
    bool has_jump = false;
    (has_forced_jumps_ ? compiled_.jumpers(state, state.side) : Cells()).for_each([&](int from) {
      if (const Piece& piece = compiled_.piece_on(state, from); piece.must_jump) {
        has_jump |= offer(from, compiled_.jumps(state, piece));
      }
    });
    if (!has_jump) {
      compiled_.for_each_piece(state, state.side, offer);
    }
  }

  /// Weighted reservoir sampling over the origins, followed by a uniform choice of destination.
  [[nodiscard, gnu::noinline]] Move sample_by_reservoir(const State& state, Random& random) const {
    int total = 0;
    int origin = 0;
    Cells choices;
    for_each_origin(state, [&](int from, Cells destinations) {
      const int count = destinations.count();
      total += count;
      if (count > 0 && static_cast<int>(random.below(total)) < count) {
        origin = from;
        choices = destinations;
      }
    });
    return total == 0 ? kPass : move_of(origin, choices.nth(random.below(choices.count())));
  }

  [[nodiscard]] bool may_block(const State& state) const {
    const Seat next = compiled_.next_seat(state.side);
    return !rules().blocking_allowed && !compiled_.surely_has_two_steps(state, next) &&
           compiled_.mobility(state, next, 2) < 2;
  }

  /// Tests a pseudo-legal move against the bans on trapping and blocking.
  [[nodiscard]] bool is_allowed(const State& state, int from, int to) const {
    const bool risky = may_block(state) || (!rules().trapping_allowed &&
                                            trapping_.may_trap(state, state.side, from, to));
    return !risky || legal_destinations(state, from, Cells::of(to), Cells::of(to)).any();
  }

  /// Returns the cells that a move must leave or enter to trap a piece or block the next seat.
  [[nodiscard]] Cells risky_cells(const State& state) const {
    if (may_block(state)) {
      return compiled_.board();
    }
    return rules().trapping_allowed ? Cells() : trapping_.risky_cells(compiled_, state, state.side);
  }

  /// Removes from `reach` the moves that illegally trap or block. Only those in `risky` can do so.
  [[nodiscard, gnu::noinline]] Cells legal_destinations(const State& state, int from, Cells reach,
                                                        Cells risky) const {
    const auto result = [&](int to) { return after(*this, state, move_of(from, to)); };
    if (!rules().trapping_allowed && trapping_.exits_decide()) {
      trapping_.for_each_last_exit(compiled_, state, state.side, [&](Cells last_exit, Cells exits) {
        if (reach.meets(last_exit) && !exits.has(from) &&
            !outcome(result(last_exit.lowest())).won_by(state.side)) {
          reach -= last_exit;
        }
      });
    } else if (!rules().trapping_allowed) {
      risky.for_each([&](int to) {
        if (const State next = result(to); trapping_.traps(compiled_, state, next, state.side) &&
                                           !outcome(next).won_by(state.side)) {
          reach -= Cells::of(to);
        }
      });
    }
    if (!rules().blocking_allowed) {
      (reach & risky).for_each([&](int to) {
        if (const State next = result(to); compiled_.mobility(next, next.side, 1) == 0) {
          reach -= Cells::of(to);
        }
      });
    }
    return reach;
  }

  /// Parses `a1-e3`, or a chain's whole path, whose every jump must be legal.
  [[nodiscard]] std::optional<Move> parse_route(const State& state, std::string_view text) const {
    const auto path = parse_path(grid(), text);
    if (!path || path->front() == path->back() || !state.owned[state.side].has(path->front())) {
      return std::nullopt;
    }
    const Piece& piece = compiled_.piece_on(state, path->front());
    if (path->size() > 2 && !rules().movements[piece.movement].chains) {
      return std::nullopt;
    }
    for (std::size_t hop = 1; path->size() > 2 && hop < path->size(); ++hop) {
      if (!compiled_.landings(state, piece, (*path)[hop - 1]).has((*path)[hop])) {
        return std::nullopt;
      }
    }
    return move_of(path->front(), path->back());
  }

  /// The end conditions are checked as if the previous seat had just moved.
  [[nodiscard, gnu::noinline]] State state_of(const Placement& placement) const {
    State state;
    for (int army = 0; const std::vector<Point>& points : placement.armies) {
      for (const Point point : points) {
        compiled_.put(state, compiled_.piece_in_hand(state, army), grid().cell_of(point));
      }
      ++army;
    }
    state.ply = placement.ply;
    state.side = placement.mover(rules());
    state.verdict = end_conditions_.after_move(compiled_, state,
                                               (state.side + seats() - 1) % seats(), state.ply);
    return state;
  }

  [[nodiscard]] Placement placement_of(const State& state) const {
    return race::placement_of(rules(), state.cell_of, state.on_board, state.ply);
  }

  CompiledRules<kBits> compiled_;
  Trapping<kBits> trapping_;
  EndConditions<kBits> end_conditions_;
  MoveSampler sampler_;
  bool has_forced_jumps_;  ///< some pieces must jump if they can
};

}  // namespace ludolab::race
