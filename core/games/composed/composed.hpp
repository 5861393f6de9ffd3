#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ludolab/core/games/composed/move_notation.hpp"
#include "ludolab/core/games/composed/picture.hpp"
#include "ludolab/core/games/composed/position_notation.hpp"
#include "ludolab/core/stack.hpp"

namespace ludolab::composed {

/// Any game of the rule language whose board fits into `kBits`. The functions without a body here
/// are compiled once for each width, from composed_definitions.hpp.
template <int kBits>
class Composed {
 public:
  using State = composed::State<kBits>;
  using Move = composed::Move;

  explicit Composed(std::shared_ptr<const CompiledRules> rules) : rules_(std::move(rules)) {}

  [[nodiscard]] const CompiledRules& rules() const { return *rules_; }

  [[nodiscard]] int seats() const { return rules_->seats; }
  [[nodiscard]] bool has_chance() const { return rules_->throw_weights > 0; }
  [[nodiscard]] std::size_t max_moves() const { return rules_->max_moves; }
  [[nodiscard]] State start() const;
  static Seat to_move(const State& state) { return state.mover; }

  Move* moves(const State& state, Move* out) const;
  [[nodiscard]] std::size_t count_moves(const State& state) const;
  [[nodiscard]] Move draw_move(const State& state, Random& random) const;
  [[nodiscard]] int chance_weight(const State& /*state*/, Move outcome) const {
    return rules_->source().throws[outcome.to()].weight;
  }
  void play(State& state, Move move) const;
  std::uint64_t play_out_together(std::span<State> states, Random& random) const;
  static Outcome outcome(const State& state) { return {state.winners, reason_text(state.reason)}; }

  /// The moves that land on a piece which is not the mover's, the capturing hops, and the captures
  /// by choice whose cells the rules show.
  Move* captures(const State& state, Move* out) const;
  static bool is_recapture(const State& state, Move move) { return move.to() == state.last; }
  /// A compulsory capture is like a check, since the mover cannot stand pat.
  [[nodiscard]] bool in_check(const State& state) const;
  static int move_class(const State& /*state*/, Move move) {
    return (move.to() + move.rule() * kBits) % kMoveClasses;
  }

  [[nodiscard]] std::uint64_t hash(const State& state) const {
    return hash_within(state, rules_->limit);
  }
  [[nodiscard]] std::uint64_t hash_within(const State& state, int plies) const;
  [[nodiscard]] std::uint64_t repetition_key(const State& state) const {
    return rules_->has_repetition ? position_key(state) : 0;
  }
  [[nodiscard]] int reversible_plies(const State& state) const {
    return rules_->has_repetition && state.mover != kNobody ? state.reversible : 0;
  }
  [[nodiscard]] int shortest_cycle() const { return rules_->has_extra_turns ? 1 : 2; }
  [[nodiscard]] bool can_repeat(const State& state, std::span<const Move> cycle) const;
  [[nodiscard]] Outcome judge_cycle(const State& state, std::span<const Move> cycle) const;

  /// A seat's moves if it were to move, without their choices, and the cells on which they end.
  [[nodiscard]] std::pair<int, Bitboard<kBits>> mobility(const State& state, Seat seat) const;

  [[nodiscard]] std::string move_text(Move move) const { return text_of(*rules_, move); }
  [[nodiscard]] std::optional<Move> parse_move(const State& state, std::string_view text) const {
    thread_local std::vector<Move> legal;
    legal.resize(std::max(legal.size(), max_moves()));
    return find_move(*rules_, WideState::from(state), {legal.data(), moves(state, legal.data())},
                     text);
  }
  [[nodiscard]] std::string position_text(const State& state) const {
    return text_of(*rules_, WideState::from(state));
  }
  [[nodiscard]] State parse_position(std::string_view text) const {
    return State::from(composed::parse_position(*rules_, text));
  }
  [[nodiscard]] std::string diagram(const State& state) const {
    return diagram_of(*rules_, WideState::from(state));
  }
  [[nodiscard]] Scenery scenery() const { return scenery_of(*rules_); }
  [[nodiscard]] std::vector<Token> tokens(const State& state) const {
    return tokens_of(*rules_, WideState::from(state));
  }
  [[nodiscard]] std::string standing(const State& state) const {
    return standing_of(*rules_, state);
  }

 private:
  [[nodiscard]] std::uint64_t position_key(const State& state) const;

  std::shared_ptr<const CompiledRules> rules_;
};

extern template class Composed<64>;
extern template class Composed<128>;
extern template class Composed<256>;
extern template class Composed<512>;

}  // namespace ludolab::composed
