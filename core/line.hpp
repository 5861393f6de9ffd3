#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/core/history.hpp"

namespace ludolab {

/// A position's text, or nothing if it is the game's own start.
std::string set_up_text(const AnyGame& game, const AnyState& start);

/// A game so far: where it started, its moves, and where they lead. Unlike a state alone, it knows
/// when a repetition has ended the game.
class Line {
 public:
  explicit Line(const AnyGame& game) : Line(game, game.start()) {}
  Line(const AnyGame& game, const AnyState& start);

  /// The move must be legal.
  void play(AnyMove move);

  /// Throws an InputError that names a wrong move, its place and the legal ones.
  void play_text(std::string_view move);
  /// The same, but it goes on past the endings that perft ignores, such as a repetition.
  void play_text_regardless(std::string_view move);

  /// Takes back the last moves, or all if there are fewer.
  void undo(std::size_t plies);

  /// The same game as a seat has seen it, or with kNobody as an onlooker has. Once it is
  /// over, nothing is secret.
  [[nodiscard]] Line view(Seat seat) const;

  [[nodiscard]] const AnyGame& game() const { return *game_; }
  [[nodiscard]] const AnyState& start() const { return start_; }

  [[nodiscard]] const AnyState& state() const { return state_; }
  [[nodiscard]] const std::vector<AnyMove>& moves() const { return moves_; }
  [[nodiscard]] Seat to_move() const { return repetition_ ? kNobody : game_->to_move(state_); }
  [[nodiscard]] std::vector<AnyMove> legal_moves() const;
  /// A complaint that lists them, if the text fits several legal moves.
  [[nodiscard]] std::optional<std::string> ambiguity_of(std::string_view move) const;
  /// The game must be over.
  [[nodiscard]] Outcome outcome() const {
    return repetition_ ? *repetition_ : game_->outcome(state_);
  }

 private:
  [[noreturn]] void refuse(std::string_view move) const;

  const AnyGame* game_;
  AnyState start_;
  AnyState state_;
  std::vector<AnyMove> moves_;
  History<AnyGame> history_;
  std::optional<Outcome> repetition_;
};

/// What a seat has seen of each of the moves from `start`.
std::vector<AnyMove> view_moves(const AnyGame& game, AnyState start, std::span<const AnyMove> moves,
                                Seat seat);

std::vector<std::string> move_texts(const AnyGame& game, std::span<const AnyMove> moves);

/// "seat 0 wins (goal reached)".
std::string outcome_text(const Outcome& outcome);

/// The game as it stands at a position's text, or at its start if that is empty.
Line line_at(const AnyGame& game, std::string_view position);

}  // namespace ludolab
