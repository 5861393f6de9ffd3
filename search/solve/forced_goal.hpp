#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "ludolab/core/history.hpp"
#include "ludolab/search/move_picker.hpp"
#include "ludolab/search/solve/proof_table.hpp"
#include "ludolab/search/solve/solution.hpp"

namespace ludolab {

/// What is known of a position, in moves of the seat that wants the goal.
struct GoalBounds {
  static constexpr unsigned kUnknown = 1023;
  static_assert(kUnknown > kMostMovesToAGoal);

  AnyMove tt_move{};
  unsigned needs : 10 = 0;  ///< fewer are not enough
  unsigned enough : 10 = kUnknown;
  unsigned hopeless : 1 = 0;  ///< `needs` less one already saw every line to its end
  unsigned effort : 11 = 0;
};

/// One thread's proof of whether a seat can force a goal within some of its own moves, in any game
/// for two without chance. Its answers mean nothing once the budget is exhausted.
class ForcedGoal {
 public:
  /// What the searches of one problem on one thread have in common.
  struct Tools {
    ProofTable<GoalBounds>& table;
    BusyMoves* busy_moves;
    Budget& budget;
    AnyEvaluator& evaluator;  ///< to order moves
  };

  enum class GoalStatus { kYes, kNotSoSoon, kNever };

  /// Without a `goal`, it is to win.
  ForcedGoal(const AnyGame& game, Seat seat, const MoveGoal* goal, const Tools& tools);

  GoalStatus ask(const Line& line, int moves);

  /// Whether it can, if the mover plays `move`.
  bool holds_after(const Line& line, AnyMove move, int moves);

  /// How many of its moves are left after this one.
  [[nodiscard]] int left_after(Seat mover, AnyMove move, int moves) const;

  [[nodiscard]] bool is_reached_by(Seat mover, AnyMove move) const {
    return goal_ != nullptr && mover == seat_ && goal_->is_reached_by(move);
  }

  /// The legal moves, the likeliest to succeed first.
  std::vector<AnyMove> candidates(const Line& line, int moves);

 private:
  bool holds(const AnyState& state, int moves);
  bool holds_after(const AnyState& state, Seat mover, AnyMove move, int moves);
  bool holds_with_table(const AnyState& state, Seat mover, int moves);
  /// A move by which the mover gets its way, if there is one.
  std::optional<AnyMove> find_move(const AnyState& state, Seat mover, int moves,
                                   std::optional<AnyMove> tt_move);
  std::int32_t rank_of(const AnyState& state, Seat mover, AnyMove move, int moves);
  [[nodiscard]] ProofKey key_of(const AnyState& state, Seat mover, int moves) const;

  const AnyGame& game_;
  Seat seat_;
  const MoveGoal* goal_;
  Tools tools_;
  MoveStack<AnyGame> lists_;
  Stack<RankedMove> ranks_;
  History<AnyGame> history_;
  std::vector<std::array<AnyMove, 2>> killers_;  ///< by moves left and mover
  std::uint64_t cut_short_ = 0;  ///< lines that ran out of moves before the game's end
};

}  // namespace ludolab
