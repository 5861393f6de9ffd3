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

/// Bounds on the number of its own moves that the seat needs to force the goal from a position.
struct GoalBounds {
  static constexpr unsigned kUnknown = 1023;
  static_assert(kUnknown > kMostMovesToAGoal);

  AnyMove tt_move{};
  unsigned min_moves : 10 = 0;  ///< fewer moves are proven not to be enough
  unsigned max_moves : 10 = kUnknown;
  /// The search with `min_moves` - 1 reached the end of every line.
  unsigned is_exhaustive : 1 = 0;
  unsigned effort : 11 = 0;
};

/// One thread's depth-limited AND/OR search. It proves whether a seat can force a goal within a
/// number of its own moves, in any game for two seats without chance. Its answers are meaningless
/// once the budget is exhausted.
class ForcedGoal {
 public:
  /// The resources that a thread's searches of one problem share.
  struct Context {
    ProofTable<GoalBounds>& table;
    BusyMoves* busy_moves;
    Budget& budget;
    AnyEvaluator& evaluator;  ///< only orders moves
  };

  enum class GoalStatus { kForced, kNeedsMoreMoves, kImpossible };

  /// If `goal` is null, the goal is to win.
  ForcedGoal(const AnyGame& game, Seat seat, const MoveGoal* goal, const Context& context);

  GoalStatus prove(const Line& line, int moves);

  /// Whether the seat can force the goal within `moves` if the mover plays `move`.
  bool is_forced_after(const Line& line, AnyMove move, int moves);

  /// How many moves the seat has left after `move`.
  [[nodiscard]] int moves_left_after(Seat mover, AnyMove move, int moves) const;

  [[nodiscard]] bool is_reached_by(Seat mover, AnyMove move) const {
    return goal_ != nullptr && mover == seat_ && goal_->is_reached_by(move);
  }

  /// The legal moves, the likeliest to succeed first.
  std::vector<AnyMove> candidates(const Line& line, int moves);

 private:
  bool is_forced(const AnyState& state, int moves);
  bool is_forced_after(const AnyState& state, Seat mover, AnyMove move, int moves);
  bool is_forced_with_table(const AnyState& state, Seat mover, int moves);
  /// Finds a move that forces the goal if the seat is to move, or one that refutes it if the
  /// opponent is.
  std::optional<AnyMove> find_move(const AnyState& state, Seat mover, int moves,
                                   std::optional<AnyMove> tt_move);
  std::int32_t rank_of(const AnyState& state, Seat mover, AnyMove move, int moves);
  [[nodiscard]] ProofKey key_of(const AnyState& state, Seat mover, int moves) const;

  const AnyGame& game_;
  Seat seat_;
  const MoveGoal* goal_;
  Context context_;
  MoveStack<AnyGame> lists_;
  Stack<RankedMove> ranks_;
  History<AnyGame> history_;
  std::vector<std::array<AnyMove, 2>> killers_;  ///< by moves left and mover
  std::size_t plies_ = 0;                        ///< from the root
  std::uint64_t horizon_hits_ = 0;  ///< lines that ran out of moves before the game's end
};

}  // namespace ludolab
