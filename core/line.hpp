#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/core/history.hpp"

namespace ludolab {

/// Returns a position's text, or an empty string for the game's own start.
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
  /// Like `play_text`, but continues past the endings that perft ignores, such as a repetition.
  void play_text_regardless(std::string_view move);

  /// Takes back the last moves, or all if there are fewer.
  void undo(std::size_t plies);

  /// Returns the game as `seat` has observed it or, for kNobody, as a spectator has. A finished
  /// game has no secrets.
  [[nodiscard]] Line view(Seat seat) const;

  [[nodiscard]] const AnyGame& game() const { return *game_; }
  [[nodiscard]] const AnyState& start() const { return start_; }

  [[nodiscard]] const AnyState& state() const { return state_; }
  [[nodiscard]] const std::vector<AnyMove>& moves() const { return moves_; }
  [[nodiscard]] const History<AnyGame>& history() const { return history_; }
  [[nodiscard]] Seat to_move() const { return repetition_ ? kNobody : game_->to_move(state_); }
  [[nodiscard]] std::vector<AnyMove> legal_moves() const;
  /// If the text fits several legal moves, returns the end of an error message that lists them.
  [[nodiscard]] std::optional<std::string> ambiguity_of(std::string_view move) const;
  /// The game must be over.
  [[nodiscard]] Outcome outcome() const {
    return repetition_ ? *repetition_ : game_->outcome(state_);
  }
  /// Throws the InputError for a move that cannot be played now.
  [[noreturn]] void refuse(std::string_view move) const;

 private:
  const AnyGame* game_;
  AnyState start_;
  AnyState state_;
  std::vector<AnyMove> moves_;
  History<AnyGame> history_;
  std::optional<Outcome> repetition_;
};

/// Returns what `seat` has observed of each of the moves from `start`.
std::vector<AnyMove> view_moves(const AnyGame& game, AnyState start, std::span<const AnyMove> moves,
                                Seat seat);

std::vector<std::string> move_texts(const AnyGame& game, std::span<const AnyMove> moves);

/// Returns a text such as "seat 0 wins (goal reached)".
std::string outcome_text(const Outcome& outcome);

/// Returns a line that starts from a position's text or, if that is empty, from the game's start.
Line line_at(const AnyGame& game, std::string_view position);

}  // namespace ludolab
