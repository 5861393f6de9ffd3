#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "ludolab/core/history.hpp"
#include "ludolab/search/alphabeta/expectation.hpp"
#include "ludolab/search/alphabeta/minimax_settings.hpp"
#include "ludolab/search/alphabeta/move_history.hpp"
#include "ludolab/search/alphabeta/transposition_table.hpp"
#include "ludolab/search/move_picker.hpp"
#include "ludolab/search/score.hpp"
#include "ludolab/search/search.hpp"
#include "ludolab/search/work_order.hpp"

namespace ludolab {

/// Chance can follow chance without end. After this many in a row the evaluation takes over.
inline constexpr int kMaxChanceRun = 4;

/// Where a node lies in the tree.
struct Level {
  int depth = 0;  ///< decisions left; negative in a quiescence search
  int ply = 0;
  int chance_run = 0;

  [[nodiscard]] Level after_decision() const { return {depth - 1, ply + 1, 0}; }
  [[nodiscard]] Level after_chance() const { return {depth, ply + 1, chance_run + 1}; }
};

/// Fixed-depth minimax with alpha-beta windows and chance nodes.
///
/// Every score is the searching seat's. It maximises and all other seats minimise, so a seat may
/// move many times in a row, and more than two seats are searched as one against the rest.
template <Game G, Evaluator<G> E>
class MinimaxTree {
 public:
  using State = StateOf<G>;
  using Move = MoveOf<G>;
  using Settings = MinimaxSettings;
  using Table = TranspositionTable;

  MinimaxTree(const G& game, E& evaluator, const Settings& settings)
      : game_(game),
        evaluator_(evaluator),
        settings_(settings),
        selectivity_(settings.selectivity),
        table_(*settings.table),
        moves_(game, max_plies()),
        ranks_(max_plies() * game.max_moves()),
        branches_(has_chance(game) ? max_plies() * game.max_moves() : 0),
        memory_(max_plies(), settings.history) {}

  /// The budget must last until the next call.
  void begin(const Turn<G>& turn, Budget& budget) {
    const State& root = turn.state;
    history_.reset(game_, turn.start, turn.history);
    budget_ = &budget;
    scale_ = ScoreScale(game_.to_move(root), game_.seats(), has_chance(game_));
    evaluator_.reset(root);
    if (settings_.rivalry < 1) {
      root_strengths_ = evaluator_.value(root);
    }
    memory_.clear();
  }

  [[nodiscard]] const ScoreScale& scale() const { return scale_; }
  [[nodiscard]] bool is_paranoid() const { return !skips_turns(); }

  /// Grows whenever a score rests on the evaluation rather than on finished games.
  [[nodiscard]] std::uint64_t guesses() const { return guesses_; }

  [[nodiscard]] WorkOrder work_order(const State& state, int depth, std::size_t moves) const {
    const bool shared = settings_.claims != nullptr && depth >= kClaimDepth;
    return {shared ? settings_.claims : nullptr, shared ? game_.hash(state) + depth : 0, moves};
  }

  /// The score means nothing once the budget is exhausted.
  Score root_score(const State& state, Move move, Window window, int depth, bool first) {
    return move_score(state, move, state_after(state, move, 1), window, {depth}, 1, first);
  }

  [[nodiscard]] double expected_result(Move /*move*/, Score score) const {
    return scale_.expected_result(score);
  }

  /// The line that the table holds after `move`, through the likeliest chance outcomes.
  std::vector<Move> line_after(State state, Move move, int depth) {
    Level level{depth};
    std::vector<Move> line;
    for (std::optional<Move> next = move; next; next = expected_move(state, level)) {
      level = game_.to_move(state) == kChance ? level.after_chance() : level.after_decision();
      line.push_back(*next);
      game_.play(state, *next);
    }
    return line;
  }

 private:
  /// Evaluating each move's result orders better than priors, and pays from this depth on.
  static constexpr int kOrderByEvaluationDepth = 3;
  static constexpr int kMaxQuiescencePlies = 16;
  /// Smaller searches are not worth keeping other threads from.
  static constexpr int kClaimDepth = 3;

  /// Which of a node's moves to search.
  struct Plan {
    std::optional<AnyMove> hint;
    std::size_t most_moves = SIZE_MAX;
    Score floor = -kInfinity;         ///< what the mover gets without any of them
    bool selective = false;           ///< the late ones may be searched less, or not at all
    Score quiet_ceiling = kInfinity;  ///< the most that the mover expects of a quiet one
  };

  struct Best {
    Score score;
    Move move{};
  };

  [[nodiscard]] std::size_t max_plies() const {
    return std::size_t{kMaxDepth + 1} * (has_chance(game_) ? kMaxChanceRun + 1 : 1) +
           kMaxQuiescencePlies;
  }

  static bool at_horizon(Level level, Seat mover) {
    return level.depth <= 0 || (mover == kChance && level.chance_run == kMaxChanceRun);
  }

  [[nodiscard]] bool skips_turns() const { return settings_.best_reply && game_.seats() > 2; }

  [[nodiscard]] int sign_of(Seat mover) const { return mover == scale_.seat() ? 1 : -1; }

  [[nodiscard]] bool opponent_moves(const State& state) const {
    const Seat mover = game_.to_move(state);
    return mover >= 0 && mover != scale_.seat();
  }

  [[nodiscard]] std::uint64_t key_of(const State& state, Level level) const {
    const int run = has_chance(game_) && game_.to_move(state) == kChance ? level.chance_run : 0;
    return game_.hash(state) ^ mix(run * kMaxSeats + scale_.seat());
  }

  [[nodiscard]] State state_after(const State& state, Move move, int sign) const {
    State next = after(game_, state, move);
    while (sign < 0 && skips_turns() && opponent_moves(next) && skip_turn(game_, next)) {
    }
    return next;
  }

  /// A move's score for its mover, whose `sign` is 1 if it is the searching seat and else -1.
  /// After the first move, a null window tries to show cheaply that a move is no better.
  Score move_score(const State& state, Move move, const State& next, Window window, Level level,
                   int sign, bool first) {
    const auto search = [&](Window bounds) {
      return sign * below(state, move, next, bounds.times(sign), level.after_decision());
    };
    // A mean of chance outcomes is seldom settled by a null window, so there it is wasted work.
    if (!first && level.depth > 1 && window.beta > window.alpha + 1 && !has_chance(game_)) {
      const Score bound = search({window.alpha, window.alpha + 1});
      if (bound <= window.alpha || bound >= window.beta) {
        return bound;
      }
    }
    return search(window);
  }

  Score guess(const State& state) {
    SeatValues strengths = evaluator_.value(state);
    for (Seat seat = 0; settings_.rivalry < 1 && seat < game_.seats(); ++seat) {
      const double change = strengths[seat] - root_strengths_[seat];
      strengths[seat] -= seat == scale_.seat() ? 0 : (1 - settings_.rivalry) * change;
    }
    return scale_.guess(strengths);
  }

  Score below(const State& state, Move move, const State& next, Window window, Level level) {
    evaluator_.push(state, move, next);
    history_.push(game_, move, next);
    const Score score = value(next, window, level);
    history_.pop();
    evaluator_.pop();
    return score;
  }

  Score value(const State& state, Window window, Level level) {
    if (!budget_->visit()) {
      return 0;
    }
    const std::uint64_t key = level.depth > 0 ? key_of(state, level) : 0;
    if (level.depth > 0) {
      table_.prefetch(key);
    }
    const Seat mover = game_.to_move(state);
    if (const auto repeated = history_.ending_ahead(game_, state, mover)) {
      earliest_cycle_ = std::min(earliest_cycle_, repeated->cycle_start);
      return scale_.result(repeated->outcome, level.ply);
    }
    if (mover == kNobody) {
      return scale_.result(game_.outcome(state), level.ply);
    }
    if (!at_horizon(level, mover)) {
      return inner_value(state, key, window, level, mover);
    }
    ++guesses_;
    if constexpr (HasCaptures<G>) {
      if (settings_.quiescence && mover != kChance && level.depth > -kMaxQuiescencePlies) {
        return quiet_value(state, window, level, sign_of(mover));
      }
    }
    return guess(state);
  }

  /// Past the horizon the mover may capture or let the evaluation stand, unless it is in check.
  Score quiet_value(const State& state, Window window, Level level, int sign) {
    if (is_in_check(game_, state)) {
      return best_of(state, moves_.legal(state), window, level, sign, {}).score;
    }
    const Score standing = sign * guess(state);
    if (standing >= window.times(sign).beta) {
      return sign * standing;
    }
    auto captures = moves_.captures(state);
    const auto loses_material = [&](Move move) {
      return selectivity_.futility > 0 && is_quiet(state, move);
    };
    const std::span<const Move> kept(captures.begin(),
                                     std::ranges::remove_if(captures, loses_material).begin());
    return best_of(state, kept, window, level, sign, {.floor = standing}).score;
  }

  Score inner_value(const State& state, std::uint64_t key, Window window, Level level, Seat mover) {
    const Table::Probe known = table_.probe(key, level.depth, selectivity_.deeper);
    const Score stored = scale_.seen_from(-level.ply, known.finding.score);
    const int needed =
        (stored < window.beta ? Table::kAtMost : 0) | (stored > window.alpha ? Table::kAtLeast : 0);
    if (known.same_depth && (known.flags & needed) == needed) {
      guesses_ += (known.flags & Table::kComplete) != 0 ? 0 : 1;
      return stored;
    }
    const std::uint64_t guesses_before = guesses_;
    const int earliest_cycle_before = std::exchange(earliest_cycle_, level.ply);
    const Best best = mover == kChance ? Best{expectation(state, window, level)}
                                       : decision(state, window, level, sign_of(mover), known.hint);
    // A score that rests on repeating a position above this one holds only on this path.
    const bool holds = earliest_cycle_ == level.ply;
    earliest_cycle_ = std::min(earliest_cycle_, earliest_cycle_before);
    if (!budget_->exhausted()) {
      table_.store(key, level.depth, {scale_.seen_from(level.ply, best.score), encode(best.move)},
                   (holds && best.score > window.alpha ? Table::kAtLeast : 0) |
                       (holds && best.score < window.beta ? Table::kAtMost : 0) |
                       (guesses_ == guesses_before ? Table::kComplete : 0));
    }
    return best.score;
  }

  Best decision(const State& state, Window window, Level level, int sign,
                std::optional<AnyMove> hint) {
    Plan plan{.hint = hint, .selective = selectivity_.picks_moves() && !is_in_check(game_, state)};
    if (const auto bound = early_bound(state, window.times(sign), level, sign, plan)) {
      ++guesses_;
      return {sign * *bound, decode<Move>(hint.value_or(AnyMove{}))};
    }
    Best best = best_within_width(state, window, level, sign, plan);
    if (sign < 0 && skips_turns()) {
      for (State other = state;
           best.score > window.alpha && skip_turn(game_, other) && opponent_moves(other);) {
        window.beta = std::min(window.beta, best.score);
        const Best reply = best_within_width(other, window, level, sign, plan);
        best = reply.score < best.score ? reply : best;
      }
    }
    return best;
  }

  /// A bound outside the mover's null window, if the evaluation, a pass or a shallow search make
  /// one likely. Otherwise it may tell `plan` what quiet moves are worth.
  std::optional<Score> early_bound(const State& state, Window window, Level level, int sign,
                                   Plan& plan) {
    if (!selectivity_.cuts_nodes() || window.beta > window.alpha + 1 ||
        std::abs(window.beta) >= kBestGuess / 2 || is_in_check(game_, state)) {
      return std::nullopt;
    }
    const Score standing = sign * guess(state);
    const bool is_ahead = standing >= window.beta;
    if (selectivity_.futility > 0 && level.depth <= Selectivity::kFutilityDepth) {
      const Score margin = scale_.from_log_odds(selectivity_.futility * level.depth);
      if (standing - margin >= window.beta) {
        return standing - margin;
      }
      plan.quiet_ceiling = standing + margin;
    }
    if (State passed = state;
        selectivity_.null_move > 0 && is_ahead && level.depth > 1 && skip_turn(game_, passed)) {
      const Level shallow{selectivity_.depth_after_null_move(level.depth), level.ply + 1};
      if (sign * below(state, Move{}, passed, window.times(sign), shallow) >= window.beta) {
        return window.beta;
      }
    }
    if (selectivity_.probcut > 0 && level.depth >= Selectivity::kProbCutDepth) {
      // Buro, 1995. Only the side that the evaluation favours is worth a try.
      const Score margin = std::min(scale_.from_log_odds(selectivity_.probcut), kBestGuess / 2);
      const Score bar = window.alpha + (is_ahead ? margin : -margin);
      const Level shallow{Selectivity::probcut_depth(level.depth), level.ply};
      if ((sign * value(state, Window{bar, bar + 1}.times(sign), shallow) > bar) == is_ahead) {
        return is_ahead ? window.beta : window.alpha;
      }
    }
    return std::nullopt;
  }

  Best best_within_width(const State& state, Window window, Level level, int sign, Plan plan) {
    const auto moves = moves_.legal(state);
    plan.most_moves = level.depth > 1 ? settings_.width : selectivity_.leaf_width;
    Best best = best_of(state, moves, window, level, sign, plan);
    if (plan.most_moves < moves.size()) {
      // A move that was left out might have saved the mover, so its loss is not proven.
      ++guesses_;
      best.score = sign * std::max(sign * best.score, -kBestGuess);
    }
    return best;
  }

  Best best_of(const State& state, std::span<const Move> moves, Window seat_window, Level level,
               int sign, const Plan& plan) {
    const auto rank = [&](Move move) { return rank_of(state, move, level, sign); };
    const bool tries_all_leaves = level.depth == 1 && plan.most_moves == SIZE_MAX;
    MovePicker<Move, decltype(rank)> picker(moves, plan.hint, rank,
                                            tries_all_leaves ? 0 : plan.most_moves, ranks_);
    Window window = seat_window.times(sign);
    Best best{plan.floor};
    WorkOrder order = work_order(state, level.depth, std::min(moves.size(), plan.most_moves));
    const auto code_of = [&](std::size_t index) { return encode(picker.pick(index)); };
    for (std::size_t index = 0; (index = order.next(code_of)) != WorkOrder::kDone;) {
      window.alpha = std::max(window.alpha, best.score);
      const Move move = picker.pick(index);
      // While every move so far loses, none is passed over, and so a loss is still proven.
      const Score score = plan.selective
                              ? selective_score(state, move, window, level, sign,
                                                best.score < -kBestGuess ? 0 : index, plan)
                              : move_score(state, move, state_after(state, move, sign), window,
                                           level, sign, index == 0);
      best = score > best.score ? Best{score, move} : best;
      if (score >= window.beta || budget_->exhausted()) {
        remember_cut(state, picker, index, level, sign);
        break;
      }
    }
    return {sign * best.score, best.move};
  }

  /// As `move_score`, but with the effort that the move at this `index` deserves.
  Score selective_score(const State& state, Move move, Window window, Level level, int sign,
                        std::size_t index, const Plan& plan) {
    const int prior = prior_of<G>(evaluator_, state, move);
    if (index > 0 && prior < 0 && !selectivity_.retreats) {
      ++guesses_;
      return -kBestGuess;
    }
    const State next = state_after(state, move, sign);
    if (is_in_check(game_, next)) {
      level.depth += selectivity_.checks && level.ply + level.depth < kMaxDepth ? 1 : 0;
    } else if (index > 0 && prior < kCapturePrior) {
      if (plan.quiet_ceiling <= window.alpha) {
        ++guesses_;
        return std::max(plan.quiet_ceiling, -kBestGuess);
      }
      if (const int plies = selectivity_.reduction(level.depth, index); plies > 0) {
        const Level reduced{level.depth - plies, level.ply};
        const Score bound =
            move_score(state, move, next, {window.alpha, window.alpha + 1}, reduced, sign, true);
        if (bound <= window.alpha) {
          return bound;
        }
      }
    }
    return move_score(state, move, next, window, level, sign, index == 0);
  }

  template <class Picker>
  void remember_cut(const State& state, Picker& picker, std::size_t index, Level level, int sign) {
    if (memory_.keeps_history()) {
      if (level.depth <= 0 || !is_quiet(state, picker.pick(index))) {
        return;
      }
      for (std::size_t tried = 0; tried <= index; ++tried) {
        memory_.record(encode(picker.pick(tried)), sign, level.depth, tried == index);
      }
    }
    memory_.set_killer(level.ply, encode(picker.pick(index)));
  }

  [[nodiscard]] bool is_quiet(const State& state, Move move) const {
    return prior_of<G>(evaluator_, state, move) < kCapturePrior;
  }

  std::int32_t rank_of(const State& state, Move move, Level level, int sign) {
    if (level.depth < kOrderByEvaluationDepth || memory_.keeps_history()) {
      return memory_.rank(encode(move), prior_of<G>(evaluator_, state, move), level.ply, sign);
    }
    const State next = after(game_, state, move);
    if (game_.to_move(next) == kNobody) {
      return sign * scale_.result(game_.outcome(next), level.ply);
    }
    evaluator_.push(state, move, next);
    const Score score = guess(next);
    evaluator_.pop();
    return sign * score;
  }

  Score expectation(const State& state, Window window, Level level) {
    const auto outcomes = moves_.legal(state);
    const auto branches = branches_.take(outcomes.size());
    for (std::size_t index = 0; index < outcomes.size(); ++index) {
      branches[index].weight = chance_weight(game_, state, outcomes[index]);
    }
    const bool prunes = settings_.pruning != ChancePruning::kNone;
    Expectation mean(branches, prunes ? window : Window{});
    const auto open = [&] { return !mean.settled() && !budget_->exhausted(); };
    if (settings_.pruning == ChancePruning::kStar2) {
      for (std::size_t index = 0; index < outcomes.size() && open(); ++index) {
        probe(state, outcomes[index], index, mean, window, level.after_chance());
      }
    }
    for (std::size_t index = 0; index < outcomes.size() && open(); ++index) {
      if (!mean.is_known(index)) {
        const Window bounds = prunes ? mean.window_for(index) : Window{};
        const State next = after(game_, state, outcomes[index]);
        mean.record(index, below(state, outcomes[index], next, bounds, level.after_chance()),
                    bounds);
      }
    }
    return mean.score();
  }

  /// Star2: one move's score bounds an outcome's, since its mover can do at least that well.
  void probe(const State& state, Move outcome, std::size_t index, Expectation& mean, Window window,
             Level level) {
    const State next = after(game_, state, outcome);
    const Seat mover = game_.to_move(next);
    const int sign = sign_of(mover);
    const bool could_cut = window.times(sign).beta <= kWin;
    if (mover < 0 || !could_cut || !budget_->visit()) {
      return;
    }
    const Window bounds = Window{-kInfinity, mean.window_for(index).times(sign).beta}.times(sign);
    const auto hint = table_.probe(key_of(next, level), level.depth).hint;
    evaluator_.push(state, outcome, next);
    history_.push(game_, outcome, next);
    const Score score = best_of(next, moves_.legal(next), bounds, level, sign, {hint, 1}).score;
    history_.pop();
    evaluator_.pop();
    if (sign > 0) {
      mean.at_least(index, score);
    } else {
      mean.at_most(index, score);
    }
  }

  std::optional<Move> expected_move(const State& state, Level level) {
    const Seat mover = game_.to_move(state);
    if (mover == kNobody || at_horizon(level, mover) || skips_turns()) {
      return std::nullopt;
    }
    const auto moves = moves_.legal(state);
    if (mover == kChance) {
      return *std::ranges::max_element(
          moves, {}, [&](Move outcome) { return chance_weight(game_, state, outcome); });
    }
    const Table::Probe known = table_.probe(key_of(state, level), level.depth, selectivity_.deeper);
    const Move move = decode<Move>(known.finding.move);
    return known.same_depth && std::ranges::count(moves, move) > 0 ? std::optional(move)
                                                                   : std::nullopt;
  }

  const G& game_;
  E& evaluator_;
  Settings settings_;
  Selectivity selectivity_;
  TranspositionTable& table_;
  MoveStack<G> moves_;
  Stack<RankedMove> ranks_;
  Stack<Expectation::Branch> branches_;
  MoveHistory memory_;
  History<G> history_;
  int earliest_cycle_ = 0;  ///< the first ply that a repetition below the current node went back to
  SeatValues root_strengths_{};
  ScoreScale scale_;
  Budget* budget_ = nullptr;
  std::uint64_t guesses_ = 0;
};

}  // namespace ludolab
