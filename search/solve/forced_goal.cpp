#include "ludolab/search/solve/forced_goal.hpp"

#include <algorithm>

#include "ludolab/search/abdada.hpp"
#include "ludolab/search/score.hpp"

namespace ludolab {
namespace {

/// Besides a ply for each move, there may be the other seat's and some passes.
constexpr std::size_t kMostPliesToAGoal = 4 * kMostMovesToAGoal;

// The moves left from which these pay.
constexpr int kClaimMoves = 2;
constexpr int kEvaluateMoves = 3;

}  // namespace

ForcedGoal::ForcedGoal(const AnyGame& game, Seat seat, const MoveGoal* goal, const Tools& tools)
    : game_(game),
      seat_(seat),
      goal_(goal),
      tools_(tools),
      lists_(game, kMostPliesToAGoal + 1),
      ranks_((kMostPliesToAGoal + 1) * game.max_moves()),
      killers_(kMostMovesToAGoal + 1) {}

ForcedGoal::GoalStatus ForcedGoal::ask(const Line& line, int moves) {
  history_.reset(game_, line.start(), line.moves());
  cut_short_ = 0;
  if (holds(line.state(), moves)) {
    return GoalStatus::kYes;
  }
  return cut_short_ > 0 ? GoalStatus::kNotSoSoon : GoalStatus::kNever;
}

bool ForcedGoal::holds_after(const Line& line, AnyMove move, int moves) {
  history_.reset(game_, line.start(), line.moves());
  return holds_after(line.state(), line.to_move(), move, moves);
}

int ForcedGoal::left_after(Seat mover, AnyMove move, int moves) const {
  return mover != seat_ || (goal_ != nullptr && move == goal_->pass) ? moves : moves - 1;
}

std::vector<AnyMove> ForcedGoal::candidates(const Line& line, int moves) {
  history_.reset(game_, line.start(), line.moves());
  const auto known = tools_.table.find(key_of(line.state(), line.to_move(), moves));
  std::vector<AnyMove> legal = line.legal_moves();
  std::ranges::stable_partition(legal,
                                [&](AnyMove move) { return known && move == known->tt_move; });
  return legal;
}

bool ForcedGoal::holds(const AnyState& state, int moves) {
  if (!tools_.budget.visit()) {
    return false;
  }
  const Seat mover = game_.to_move(state);
  if (const auto third = history_.third_occurrence(game_, state); third || mover == kNobody) {
    return goal_ == nullptr && (third ? third->outcome : game_.outcome(state)).share(seat_, 2) == 1;
  }
  if (moves > 0) {
    return holds_with_table(state, mover, moves);
  }
  if (mover == seat_ || goal_ != nullptr) {
    ++cut_short_;
    return false;
  }
  // In some games the loser's own move ends it.
  return std::ranges::all_of(lists_.legal(state),
                             [&](AnyMove move) { return holds_after(state, mover, move, 0); });
}

bool ForcedGoal::holds_after(const AnyState& state, Seat mover, AnyMove move, int moves) {
  if (is_reached_by(mover, move)) {
    return true;
  }
  const AnyState next = after(game_, state, move);
  history_.push(game_, move, next);
  const bool forced = holds(next, left_after(mover, move, moves));
  history_.pop();
  return forced;
}

bool ForcedGoal::holds_with_table(const AnyState& state, Seat mover, int moves) {
  const ProofKey key = key_of(state, mover, moves);
  const std::optional<GoalBounds> found = tools_.table.find(key);
  GoalBounds known = found.value_or(GoalBounds{});
  const auto left = static_cast<unsigned>(moves);
  if (known.hopeless != 0 && known.needs <= left + 1) {
    return false;
  }
  if (left >= known.enough || left < known.needs) {
    cut_short_ += left < known.needs ? 1 : 0;
    return left >= known.enough;
  }

  const std::uint64_t cut_short_before = cut_short_;
  const std::uint64_t nodes_before = tools_.budget.nodes();
  const auto move =
      find_move(state, mover, moves, found ? std::optional(found->tt_move) : std::nullopt);
  const bool forced = move.has_value() == (mover == seat_);
  if (forced) {
    known.enough = left;
    cut_short_ = cut_short_before;
  } else {
    known.needs = left + 1;
    known.hopeless = cut_short_ == cut_short_before ? 1 : 0;
  }
  known.tt_move = move.value_or(known.tt_move);
  known.effort =
      std::max<unsigned>(known.effort, std::bit_width(tools_.budget.nodes() - nodes_before + 1));
  if (!tools_.budget.exhausted()) {
    tools_.table.store(key, known);
  }
  return forced;
}

std::optional<AnyMove> ForcedGoal::find_move(const AnyState& state, Seat mover, int moves,
                                             std::optional<AnyMove> tt_move) {
  const auto legal = lists_.legal(state);
  const auto rank = [&](AnyMove move) { return rank_of(state, mover, move, moves); };
  MovePicker<AnyMove, decltype(rank)> picker(legal, tt_move, rank, moves > 1 ? SIZE_MAX : 0,
                                             ranks_);
  const bool shared = tools_.busy_moves != nullptr && moves >= kClaimMoves;
  AbdadaOrder order(shared ? tools_.busy_moves : nullptr, shared ? game_.hash(state) + moves : 0,
                    legal.size());
  const auto move_at = [&](std::size_t index) { return picker.pick(index); };
  for (std::size_t index = 0;
       (index = order.next(move_at)) != AbdadaOrder::kDone && !tools_.budget.exhausted();) {
    if (const AnyMove move = move_at(index);
        holds_after(state, mover, move, moves) == (mover == seat_)) {
      killers_[moves][mover] = move;
      return move;
    }
  }
  return std::nullopt;
}

std::int32_t ForcedGoal::rank_of(const AnyState& state, Seat mover, AnyMove move, int moves) {
  if (is_reached_by(mover, move)) {
    return kInfinity;
  }
  if (moves < kEvaluateMoves) {
    return move == killers_[moves][mover] ? kWin : tools_.evaluator.prior(state, move);
  }
  const AnyState next = after(game_, state, move);
  const ScoreScale scale(mover, 2, false);
  if (game_.to_move(next) == kNobody) {
    return scale.result(game_.outcome(next), 0);
  }
  tools_.evaluator.reset(next);
  // A check leaves few answers, and so is the quickest to prove or to refute.
  return game_.in_check(next) ? kMaxEval : scale.from_strengths(tools_.evaluator.value(next));
}

ProofKey ForcedGoal::key_of(const AnyState& state, Seat mover, int moves) const {
  const int plies = 2 * moves + (mover == seat_ ? 0 : 1);
  return {game_.hash_within(state, plies), history_.repetition_hash(game_, state, plies) + seat_};
}

}  // namespace ludolab
