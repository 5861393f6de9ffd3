#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "ludolab/core/evaluator.hpp"
#include "ludolab/core/game.hpp"
#include "ludolab/core/move_code.hpp"
#include "ludolab/core/perft.hpp"
#include "ludolab/core/picture.hpp"
#include "ludolab/util/random.hpp"

namespace ludolab {

/// Any game's state, held in place: a copy moves only the bytes in use and never allocates.
class AnyState {
 public:
  static constexpr std::size_t kCapacity = 1024;
  static constexpr std::size_t kAlignment = 32;

  AnyState() = default;
  AnyState(const AnyState& other) { assign(other.bytes_.data(), other.size_); }
  AnyState& operator=(const AnyState& other) {
    if (this != &other) {
      assign(other.bytes_.data(), other.size_);
    }
    return *this;
  }
  ~AnyState() = default;

  template <class S>
  static AnyState holding(const S& state) {
    static_assert(std::is_trivially_copyable_v<S>, "a state must be plain data");
    static_assert(sizeof(S) <= kCapacity, "the state is too large");
    static_assert(alignof(S) <= kAlignment);
    AnyState any;
    any.assign(&state, sizeof state);
    return any;
  }

  /// `S` must be the type that is held.
  template <class S>
  [[nodiscard]] S& as() {
    return *std::launder(reinterpret_cast<S*>(bytes_.data()));
  }

  template <class S>
  [[nodiscard]] const S& as() const {
    if constexpr (std::is_same_v<S, AnyState>) {
      return *this;
    } else {
      return *std::launder(reinterpret_cast<const S*>(bytes_.data()));
    }
  }

 private:
  void assign(const void* bytes, std::size_t size) {
    std::memcpy(bytes_.data(), bytes, size);
    size_ = size;
  }

  alignas(kAlignment) std::array<std::byte, kCapacity> bytes_;
  std::size_t size_ = 0;
};

/// A type-erased game. It satisfies the Game concept itself, so every search also runs on it.
class AnyGame {
 public:
  using State = AnyState;
  using Move = AnyMove;

  virtual ~AnyGame() = default;

  [[nodiscard]] virtual int seats() const = 0;
  [[nodiscard]] virtual bool has_chance() const = 0;
  [[nodiscard]] virtual std::size_t max_moves() const = 0;
  [[nodiscard]] virtual State start() const = 0;
  [[nodiscard]] virtual Seat to_move(const State& state) const = 0;
  virtual Move* moves(const State& state, Move* out) const = 0;
  [[nodiscard]] virtual int chance_weight(const State& state, Move outcome) const = 0;
  [[nodiscard]] virtual Move draw_move(const State& state, Random& random) const = 0;
  virtual void play(State& state, Move move) const = 0;
  [[nodiscard]] virtual Outcome outcome(const State& state) const = 0;
  [[nodiscard]] virtual std::uint64_t hash(const State& state) const = 0;

  // The optional abilities, which do nothing for a game that lacks them.

  virtual Move* captures(const State& state, Move* out) const = 0;
  [[nodiscard]] virtual bool in_check(const State& state) const = 0;
  [[nodiscard]] virtual bool is_recapture(const State& state, Move move) const = 0;
  [[nodiscard]] virtual std::uint64_t repetition_key(const State& state) const = 0;
  [[nodiscard]] virtual int reversible_plies(const State& state) const = 0;
  [[nodiscard]] virtual Outcome judge_cycle(const State& state,
                                            std::span<const Move> cycle) const = 0;
  [[nodiscard]] virtual bool can_repeat(const State& state, std::span<const Move> cycle) const = 0;
  [[nodiscard]] virtual std::uint64_t hash_within(const State& state, int plies) const = 0;
  [[nodiscard]] virtual std::uint64_t layout(const State& state, Seat seat) const = 0;
  virtual bool skip_turn(State& state) const = 0;
  [[nodiscard]] virtual int shortest_cycle() const { return kUsualShortestCycle; }
  [[nodiscard]] virtual bool has_captures() const { return false; }
  [[nodiscard]] virtual bool knows_recaptures() const { return false; }
  [[nodiscard]] virtual bool has_static_exchange() const { return false; }
  [[nodiscard]] virtual bool skips_turns() const { return false; }
  [[nodiscard]] virtual bool has_secrets() const { return false; }
  [[nodiscard]] virtual State view(const State& state, Seat /*seat*/) const { return state; }
  [[nodiscard]] virtual Move view_move(const State& /*state*/, Move move, Seat /*seat*/) const {
    return move;
  }
  [[nodiscard]] virtual State sample(const State& view, Random& /*random*/) const { return view; }

  [[nodiscard]] virtual std::string move_text(Move move) const = 0;
  /// Returns the legal move that `text` spells, or the public view of a secret move, if any fits.
  [[nodiscard]] virtual std::optional<Move> parse_move(const State& state,
                                                       std::string_view text) const = 0;
  [[nodiscard]] virtual std::vector<Move> readings(const State& /*state*/,
                                                   std::string_view /*text*/) const {
    return {};
  }
  [[nodiscard]] virtual std::string from_other_coordinates(std::string_view text) const {
    return std::string(text);
  }
  [[nodiscard]] virtual std::string position_text(const State& state) const = 0;
  [[nodiscard]] virtual State parse_position(std::string_view text) const = 0;
  [[nodiscard]] virtual std::string diagram(const State& state) const = 0;
  /// The scenery has no cells if the game cannot be drawn.
  [[nodiscard]] virtual Scenery scenery() const { return {}; }
  [[nodiscard]] virtual std::vector<Token> tokens(const State& /*state*/) const { return {}; }
  [[nodiscard]] virtual std::string standing(const State& /*state*/) const { return {}; }

  // These run a whole loop behind one virtual call, and so at the speed of the concrete game.

  [[nodiscard]] virtual std::uint64_t perft(const State& state, int depth, LastPly last) const = 0;
  /// Plays `games` random games from `state`, and returns the sum of their plies.
  virtual std::uint64_t play_out(const State& state, int games, Random& random) const = 0;

  [[nodiscard]] std::vector<Move> legal_moves(const State& state) const {
    if (to_move(state) == kNobody) {
      return {};
    }
    MoveStack stack(*this);
    const auto list = stack.legal(state);
    return {list.begin(), list.end()};
  }
};

/// A type-erased evaluator, for searches that run on AnyGame.
class AnyEvaluator {
 public:
  virtual ~AnyEvaluator() = default;

  /// Returns an independent copy, for use on another thread.
  [[nodiscard]] virtual std::unique_ptr<AnyEvaluator> clone() const = 0;

  virtual void reset(const AnyState& state) = 0;
  virtual void push(const AnyState& from, AnyMove move, const AnyState& to) = 0;
  virtual void pop() = 0;
  virtual SeatValues value(const AnyState& state) = 0;
  [[nodiscard]] virtual int prior(const AnyState& state, AnyMove move) const = 0;
  /// How far the game has come, from about 0 to about 1.
  [[nodiscard]] virtual double progress(const AnyState& state) const = 0;
};

static_assert(HasNotation<AnyGame> && Evaluator<AnyEvaluator, AnyGame>);

}  // namespace ludolab
