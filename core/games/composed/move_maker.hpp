#pragma once

#include <algorithm>
#include <utility>

#include "ludolab/core/games/composed/hops.hpp"

namespace ludolab::composed {

/// Carries out one move and its effects. The turn does not pass on.
template <int kBits>
class MoveMaker : public Interpreter<kBits> {
  using Cells = Bitboard<kBits>;

 public:
  MoveMaker(const CompiledRules& rules, Seat seat, State<kBits>& state)
      : Interpreter<kBits>(state), rules_(rules), seat_(seat), state_(state) {}

  [[nodiscard]] bool moves_again() const { return again_; }

  void make(const CompiledMove& rule, Move move) {
    move_pieces(rule, move);
    if (!rule.effects.empty()) {
      apply_effects(rule, move);
    }
  }

  /// Makes a move up to its choice, and returns the cells to choose from.
  Cells make_until_choice(const CompiledMove& rule, Move move) {
    move_pieces(rule, move);
    for (const CompiledEffect& effect : rule.effects) {
      if (effect.choice != nullptr) {
        return this->holds(effect.condition) ? this->cells(effect.choice) : Cells();
      }
      if (this->holds(effect.condition)) {
        apply(effect);
      }
    }
    return {};
  }

 private:
  void move_pieces(const CompiledMove& rule, Move move) {
    if (rule.motion == Motion::kPlace) {
      this->to = move.to();
      place(rule, Cells::of(move.to()));
    } else if (rule.movers != nullptr) {
      move_piece(rule, move);
    } else if (rule.motion == Motion::kRemove) {
      this->to = move.to();
      clear(Cells::of(move.to()));
    } else if (rule.motion == Motion::kSow) {
      sow(rule, move.to());
    }
  }

  void place(const CompiledMove& rule, Cells cell) {
    const int kind = rule.source->kind;
    if (rules_.has_hands && !rules_.source().kinds[kind].hand.empty()) {
      --state_.hands[rules_.hand_index(seat_, kind)];
    }
    if (rule.may_replace) {
      capture_pieces(cell);
    }
    put(kind, cell);
  }

  [[gnu::noinline]] void move_piece(const CompiledMove& rule, Move move) {
    this->from = move.from();
    this->to = move.to();
    const Cells origin = Cells::of(move.from());
    const Cells target = Cells::of(move.to());
    if (rule.method == CompiledMove::Method::kCaptures) {
      capture_chain(rule, move);
    }
    if (rule.may_replace && !target.meets(state_.empty())) {
      capture_pieces(target);
    }
    const Cells both = origin ^ target;
    state_.planes[kEmptyPlane] ^= both;
    for (int plane = 1; plane < rules_.planes; ++plane) {
      state_.planes[plane] ^= state_.planes[plane].meets(origin) ? both : Cells();
    }
  }

  [[gnu::noinline]] void capture_chain(const CompiledMove& rule, Move move) {
    Chains<kBits> chains;
    Hops(rule, state_).find_chains(move.from(), chains);
    capture_pieces(chains.captured_by(move));
  }

  [[gnu::noinline]] void sow(const CompiledMove& rule, int pit) {
    const Direction& along = *rule.ways->directions.front();
    const int skipped = rule.source->skips ? pit : kNoCell;
    int cell = pit;
    for (int seeds = std::exchange(state_.seeds[pit], 0); seeds > 0; --seeds) {
      cell = along.next[cell];
      cell = cell == skipped ? along.next[cell] : cell;
      ++state_.seeds[cell];
    }
    this->from = pit;
    this->to = cell;
  }

  [[gnu::noinline]] void apply_effects(const CompiledMove& rule, Move move) {
    for (const CompiledEffect& effect : rule.effects) {
      if (effect.choice != nullptr) {
        // A legal move has a choice exactly if this effect applies.
        this->chosen = move.extra() - 1;
      }
      if (effect.choice != nullptr ? move.extra() > 0 : this->holds(effect.condition)) {
        apply(effect);
      }
    }
  }

  void apply(const CompiledEffect& effect) {
    for (const auto& [verb, operand, index] : effect.actions) {
      if (verb == Verb::kScore) {
        add_to_score(this->number(operand));
      } else if (verb == Verb::kAgain) {
        again_ = true;
      } else if (verb == Verb::kPhase) {
        state_.phase = index;
      } else {
        change_cells(verb, this->cells(operand), index);
      }
    }
  }

  void change_cells(Verb verb, Cells cells, int kind) {
    if (verb == Verb::kPut) {
      clear(cells);
      put(kind, cells);
    } else if (verb == Verb::kFlip) {
      transfer(cells & seats_pieces(), plane_of(0), rules_.seats, seat_);
    } else if (verb == Verb::kCapture) {
      capture_pieces(cells);
      capture_seeds(cells);
    } else if (rules_.kinds > 1) {
      transfer(cells & seats_pieces(), rules_.kind_plane(0), rules_.kinds, kind);
    }
  }

  [[nodiscard]] Cells seats_pieces() const {
    Cells pieces;
    for (Seat seat = 0; seat < rules_.seats; ++seat) {
      pieces |= state_.planes[plane_of(seat)];
    }
    return pieces;
  }

  /// Moves cells to one of `count` planes from all the others.
  void transfer(Cells cells, int first_plane, int count, int receiver) {
    for (int plane = first_plane; plane < first_plane + count; ++plane) {
      state_.planes[plane] -= cells;
    }
    state_.planes[first_plane + receiver] |= cells;
  }

  /// The cells must be empty.
  void put(int kind, Cells cells) {
    state_.planes[kEmptyPlane] -= cells;
    if (!rules_.is_neutral(kind)) {
      state_.planes[plane_of(seat_)] |= cells;
    }
    if (rules_.kinds > 1) {
      state_.planes[rules_.kind_plane(kind)] |= cells;
    }
  }

  void clear(Cells cells) { transfer(cells, 0, rules_.planes, kEmptyPlane); }

  void capture_pieces(Cells cells) {
    cells -= state_.empty();
    this->captured += cells.count();
    if (rules_.returns_captures) {
      return_to_hands(cells);
    }
    clear(cells);
  }

  [[gnu::noinline]] void return_to_hands(Cells cells) {
    for (const Content piece : rules_.pieces) {
      const Kind::Captured fate = rules_.source().kinds[piece.kind].captured;
      if (fate != Kind::Captured::kOut) {
        std::uint8_t& hand = state_.hands[rules_.hand_index(
            fate == Kind::Captured::kOwner ? piece.owner : seat_, piece.kind)];
        hand = std::min(hand + (cells & rules_.cells_of(state_, piece)).count(), kMaxInHand);
      }
    }
  }

  void capture_seeds(Cells cells) {
    if (rules_.seed_cells > 0) {
      int seeds = 0;
      cells.for_each([&](int cell) { seeds += std::exchange(state_.seeds[cell], 0); });
      this->captured += seeds;
      add_to_score(seeds);
    }
  }

  void add_to_score(int points) {
    state_.scores[seat_] = std::clamp(state_.scores[seat_] + points, -kMaxScore, kMaxScore);
  }

  const CompiledRules& rules_;
  Seat seat_;
  State<kBits>& state_;
  bool again_ = false;
};

}  // namespace ludolab::composed
