#include "ludolab/search/solve/forced_goal.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/search/abdada.hpp"
#include "ludolab/search/score.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab {
namespace {

/// Each of the seat's moves may come with a reply and some passes or extra turns.
constexpr std::size_t kMaxPliesToGoal = 4 * kMostMovesToAGoal;

// Each technique is used from the number of moves left at which it saves more time than it costs.
constexpr int kAbdadaMoves = 2;
constexpr int kOrderByEvaluationMoves = 3;

}  // namespace

ForcedGoal::ForcedGoal(const AnyGame& game, Seat seat, const MoveGoal* goal, const Context& context)
    : game_(game),
      seat_(seat),
      goal_(goal),
      context_(context),
      lists_(game, kMaxPliesToGoal + 1),
      ranks_((kMaxPliesToGoal + 1) * game.max_moves()),
      killers_(kMostMovesToAGoal + 1) {}

ForcedGoal::GoalStatus ForcedGoal::prove(const Line& line, int moves) {
  history_.reset(game_, line.start(), line.moves());
  horizon_hits_ = 0;
  if (is_forced(line.state(), moves)) {
    return GoalStatus::kForced;
  }
  return horizon_hits_ > 0 ? GoalStatus::kNeedsMoreMoves : GoalStatus::kImpossible;
}

bool ForcedGoal::is_forced_after(const Line& line, AnyMove move, int moves) {
  history_.reset(game_, line.start(), line.moves());
  return is_forced_after(line.state(), line.to_move(), move, moves);
}

int ForcedGoal::moves_left_after(Seat mover, AnyMove move, int moves) const {
  return mover != seat_ || (goal_ != nullptr && move == goal_->pass) ? moves : moves - 1;
}

std::vector<AnyMove> ForcedGoal::candidates(const Line& line, int moves) {
  history_.reset(game_, line.start(), line.moves());
  const auto known = context_.table.find(key_of(line.state(), line.to_move(), moves));
  std::vector<AnyMove> legal = line.legal_moves();
  if (const auto first = known ? std::ranges::find(legal, known->tt_move) : legal.end();
      first != legal.end()) {
    std::rotate(legal.begin(), first, first + 1);
  }
  return legal;
}

bool ForcedGoal::is_forced(const AnyState& state, int moves) {
  if (!context_.budget.visit()) {
    return false;
  }
  const Seat mover = game_.to_move(state);
  if (const auto third = history_.third_occurrence(game_, state); third || mover == kNobody) {
    return goal_ == nullptr && (third ? third->outcome : game_.outcome(state)).share(seat_, 2) == 1;
  }
  if (moves > 0) {
    return is_forced_with_table(state, mover, moves);
  }
  if (mover == seat_ || goal_ != nullptr) {
    ++horizon_hits_;
    return false;
  }
  // The seat has no moves left, but in some games the loser's own move ends the game.
  return std::ranges::all_of(lists_.legal(state),
                             [&](AnyMove move) { return is_forced_after(state, mover, move, 0); });
}

bool ForcedGoal::is_forced_after(const AnyState& state, Seat mover, AnyMove move, int moves) {
  if (is_reached_by(mover, move)) {
    return true;
  }
  const AnyState next = after(game_, state, move);
  if (plies_ == kMaxPliesToGoal) {
    throw InputError(fmt::format("a line of play is longer than the solver's limit of {} plies",
                                 kMaxPliesToGoal));
  }
  history_.push(game_, move, next);
  ++plies_;
  const bool forced = is_forced(next, moves_left_after(mover, move, moves));
  --plies_;
  history_.pop();
  return forced;
}

bool ForcedGoal::is_forced_with_table(const AnyState& state, Seat mover, int moves) {
  const ProofKey key = key_of(state, mover, moves);
  const std::optional<GoalBounds> found = context_.table.find(key);
  GoalBounds known = found.value_or(GoalBounds{});
  const auto left = static_cast<unsigned>(moves);
  if (known.is_exhaustive != 0 && known.min_moves <= left + 1) {
    return false;
  }
  if (left >= known.max_moves || left < known.min_moves) {
    horizon_hits_ += left < known.min_moves ? 1 : 0;
    return left >= known.max_moves;
  }

  const std::uint64_t horizon_hits_before = horizon_hits_;
  const std::uint64_t nodes_before = context_.budget.nodes();
  const auto move =
      find_move(state, mover, moves, found ? std::optional(found->tt_move) : std::nullopt);
  const bool forced = move.has_value() == (mover == seat_);
  if (forced) {
    known.max_moves = left;
    horizon_hits_ = horizon_hits_before;
  } else {
    known.min_moves = left + 1;
    known.is_exhaustive = horizon_hits_ == horizon_hits_before ? 1 : 0;
  }
  known.tt_move = move.value_or(known.tt_move);
  known.effort =
      std::max<unsigned>(known.effort, std::bit_width(context_.budget.nodes() - nodes_before + 1));
  if (!context_.budget.exhausted()) {
    context_.table.store(key, known);
  }
  return forced;
}

std::optional<AnyMove> ForcedGoal::find_move(const AnyState& state, Seat mover, int moves,
                                             std::optional<AnyMove> tt_move) {
  const auto legal = lists_.legal(state);
  const auto rank = [&](AnyMove move) { return rank_of(state, mover, move, moves); };
  MovePicker<AnyMove, decltype(rank)> picker(legal, tt_move, rank, moves > 1 ? SIZE_MAX : 0,
                                             ranks_);
  const bool shared = context_.busy_moves != nullptr && moves >= kAbdadaMoves;
  AbdadaOrder order(shared ? context_.busy_moves : nullptr, shared ? game_.hash(state) + moves : 0,
                    legal.size());
  const auto move_at = [&](std::size_t index) { return picker.pick(index); };
  for (std::size_t index = 0;
       (index = order.next(move_at)) != AbdadaOrder::kDone && !context_.budget.exhausted();) {
    if (const AnyMove move = move_at(index);
        is_forced_after(state, mover, move, moves) == (mover == seat_)) {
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
  if (moves < kOrderByEvaluationMoves) {
    return move == killers_[moves][mover] ? kWin : context_.evaluator.prior(state, move);
  }
  const AnyState next = after(game_, state, move);
  const ScoreScale scale(mover, 2, false);
  if (game_.to_move(next) == kNobody) {
    return scale.result(game_.outcome(next), 0);
  }
  context_.evaluator.reset(next);
  // A check leaves few replies, so it is the quickest move to prove or refute.
  return game_.in_check(next) ? kMaxEval : scale.from_strengths(context_.evaluator.value(next));
}

ProofKey ForcedGoal::key_of(const AnyState& state, Seat mover, int moves) const {
  const int plies = 2 * moves + (mover == seat_ ? 0 : 1);
  return {game_.hash_within(state, plies), history_.repetition_hash(game_, state, plies) + seat_};
}

}  // namespace ludolab
