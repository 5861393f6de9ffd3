#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "ludolab/core/history.hpp"
#include "ludolab/search/abdada.hpp"
#include "ludolab/search/alphabeta/chance_bounds.hpp"
#include "ludolab/search/alphabeta/minimax_settings.hpp"
#include "ludolab/search/alphabeta/move_history.hpp"
#include "ludolab/search/alphabeta/search_tree.hpp"
#include "ludolab/search/alphabeta/transposition_table.hpp"
#include "ludolab/search/move_picker.hpp"

namespace ludolab {

/// Chance nodes can follow each other without end, so the position is evaluated after this many in
/// a row.
inline constexpr int kMaxChanceRun = 4;

/// Where a node lies in the tree.
struct Level {
  int depth = 0;  ///< decisions left; negative in a quiescence search
  int ply = 0;
  int chance_run = 0;

  [[nodiscard]] Level after_decision() const { return {depth - 1, ply + 1, 0}; }
  [[nodiscard]] Level after_chance() const { return {depth, ply + 1, chance_run + 1}; }
};

/// Principal variation search (PVS) to a fixed depth, with chance nodes.
///
/// Every score is from the searching seat's view. That seat maximises and all others minimise, so a
/// seat may move several times in a row, and more than two seats get a paranoid search.
template <Game G, Evaluator<G> E>
class MinimaxTree final : public SearchTree {
 public:
  using State = StateOf<G>;
  using Move = MoveOf<G>;

  using Table = TranspositionTable;

  MinimaxTree(const G& game, E& evaluator, const MinimaxSettings& settings)
      : game_(game),
        evaluator_(evaluator),
        settings_(settings),
        selectivity_(settings.selectivity),
        table_(*settings.table),
        moves_(game, max_plies()),
        ranks_(max_plies() * game.max_moves()),
        branches_(has_chance(game) ? max_plies() * game.max_moves() : 0),
        move_history_(max_plies(), settings.history) {}

  void begin(const Turn<AnyGame>& turn, Budget& budget) override {
    const auto& root = turn.state.as<State>();
    history_.reset(game_, turn.start.as<State>(), turn.history);
    budget_ = &budget;
    scale_ = ScoreScale(game_.to_move(root), game_.seats(), has_chance(game_));
    evaluator_.reset(root);
    if (settings_.rivalry < 1) {
      root_strengths_ = evaluator_.value(root);
    }
    move_history_.clear();
  }

  Score root_score(const AnyState& root, AnyMove code, Window window, int depth,
                   bool first) override {
    const auto& state = root.as<State>();
    const auto move = decode<Move>(code);
    return move_score(state, move, state_after(state, move, 1), window, {depth}, 1, first);
  }

  /// The variation follows the transposition table's moves and the likeliest chance outcomes.
  [[gnu::cold]] std::vector<AnyMove> variation(const AnyState& root, AnyMove move,
                                               int depth) override {
    State state = root.as<State>();
    Level level{depth};
    std::vector<AnyMove> line;
    for (std::optional<AnyMove> next = move; next; next = expected_move(state, level)) {
      level = game_.to_move(state) == kChance ? level.after_chance() : level.after_decision();
      line.push_back(*next);
      game_.play(state, decode<Move>(*next));
    }
    return line;
  }

  [[nodiscard]] bool is_paranoid() const override { return !skips_turns(); }

 private:
  /// From this depth on, ordering moves by static evaluation rather than by priors saves more time
  /// than it costs.
  static constexpr int kOrderByEvaluationDepth = 3;
  static constexpr int kMaxQuiescencePlies = 16;
  /// Shallower searches are too short to be worth marking as busy for other threads.
  static constexpr int kAbdadaDepth = 3;

  /// Which of a node's moves to search.
  struct MovePlan {
    std::optional<AnyMove> tt_move;
    std::size_t max_moves = SIZE_MAX;
    Score floor = -kInfinity;          ///< the stand-pat score, which the mover gets without moving
    bool selective = false;            ///< late moves may be reduced or pruned
    Score futility_value = kInfinity;  ///< the most that a quiet move is expected to get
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

  [[nodiscard]] AbdadaOrder abdada_order(const State& state, int depth, std::size_t moves) const {
    const bool shared = settings_.busy_moves != nullptr && depth >= kAbdadaDepth;
    return {shared ? settings_.busy_moves : nullptr, shared ? game_.hash(state) + depth : 0, moves};
  }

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
    const auto score_in = [&](Window bounds) {
      return sign * search_child(state, move, next, bounds.times(sign), level.after_decision());
    };
    // A null window seldom cuts off a chance node, so games with chance skip the null-window
    // search.
    if (!first && level.depth > 1 && window.beta > window.alpha + 1 && !has_chance(game_)) {
      const Score bound = score_in({window.alpha, window.alpha + 1});
      if (bound <= window.alpha || bound >= window.beta) {
        return bound;
      }
    }
    return score_in(window);
  }

  Score static_eval(const State& state) {
    SeatValues strengths = evaluator_.value(state);
    for (Seat seat = 0; settings_.rivalry < 1 && seat < game_.seats(); ++seat) {
      const double change = strengths[seat] - root_strengths_[seat];
      strengths[seat] -= seat == scale_.seat() ? 0 : (1 - settings_.rivalry) * change;
    }
    return scale_.from_strengths(strengths);
  }

  Score search_child(const State& state, Move move, const State& next, Window window, Level level) {
    evaluator_.push(state, move, next);
    history_.push(game_, move, next);
    const Score score = search(next, window, level);
    history_.pop();
    evaluator_.pop();
    return score;
  }

  Score search(const State& state, Window window, Level level) {
    if (!budget_->visit()) {
      return 0;
    }
    const std::uint64_t key = level.depth > 0 ? key_of(state, level) : 0;
    if (level.depth > 0) {
      table_.prefetch(key);
    }
    const Seat mover = game_.to_move(state);
    if (const auto repeated = history_.repetition_in_search(game_, state, mover)) {
      earliest_cycle_ = std::min(earliest_cycle_, repeated->cycle_start);
      return scale_.result(repeated->outcome, level.ply);
    }
    if (mover == kNobody) {
      return scale_.result(game_.outcome(state), level.ply);
    }
    if (!at_horizon(level, mover)) {
      return search_with_table(state, key, window, level, mover);
    }
    ++estimates_;
    if constexpr (HasCaptures<G>) {
      if (settings_.quiescence && mover != kChance && level.depth > -kMaxQuiescencePlies) {
        return quiescence(state, window, level, sign_of(mover));
      }
    }
    return static_eval(state);
  }

  /// Quiescence search: past the horizon, the mover may capture or stand pat, unless in check.
  Score quiescence(const State& state, Window window, Level level, int sign) {
    if (is_in_check(game_, state)) {
      return search_moves(state, moves_.legal(state), window, level, sign, {}).score;
    }
    const Score stand_pat = sign * static_eval(state);
    if (stand_pat >= window.times(sign).beta) {
      return sign * stand_pat;
    }
    auto captures = moves_.captures(state);
    const auto loses_material = [&](Move move) {
      return selectivity_.futility > 0 && is_quiet(state, move);
    };
    const std::span<const Move> kept(captures.begin(),
                                     std::ranges::remove_if(captures, loses_material).begin());
    return search_moves(state, kept, window, level, sign, {.floor = stand_pat}).score;
  }

  Score search_with_table(const State& state, std::uint64_t key, Window window, Level level,
                          Seat mover) {
    const Table::Probe entry = table_.probe(key, level.depth, selectivity_.deeper);
    const Score stored = scale_.seen_from(-level.ply, entry.result.score);
    const int needed = (stored < window.beta ? Table::kUpperBound : 0) |
                       (stored > window.alpha ? Table::kLowerBound : 0);
    if (entry.same_depth && (entry.flags & needed) == needed) {
      estimates_ += (entry.flags & Table::kComplete) != 0 ? 0 : 1;
      return stored;
    }
    const std::uint64_t estimates_before = estimates_;
    const int earliest_cycle_before = std::exchange(earliest_cycle_, level.ply);
    const Best best = HasChance<G> && mover == kChance
                          ? Best{chance_node(state, window, level)}
                          : decision_node(state, window, level, sign_of(mover), entry.tt_move);
    // A score that depends on repeating a position above this node is valid only on this path (the
    // graph history interaction problem), so it is stored without bounds.
    const bool is_path_independent = earliest_cycle_ == level.ply;
    earliest_cycle_ = std::min(earliest_cycle_, earliest_cycle_before);
    if (!budget_->exhausted()) {
      table_.store(key, level.depth, {scale_.seen_from(level.ply, best.score), encode(best.move)},
                   (is_path_independent && best.score > window.alpha ? Table::kLowerBound : 0) |
                       (is_path_independent && best.score < window.beta ? Table::kUpperBound : 0) |
                       (estimates_ == estimates_before ? Table::kComplete : 0));
    }
    return best.score;
  }

  Best decision_node(const State& state, Window window, Level level, int sign,
                     std::optional<AnyMove> tt_move) {
    MovePlan plan{
        .tt_move = tt_move,
        .selective = selectivity_.prunes_or_extends_moves() && !is_in_check(game_, state)};
    if (const auto bound = forward_prune(state, window.times(sign), level, sign, plan)) {
      ++estimates_;
      return {sign * *bound, decode<Move>(tt_move.value_or(AnyMove{}))};
    }
    Best best = search_within_width(state, window, level, sign, plan);
    if (sign < 0 && skips_turns()) {
      for (State other = state;
           best.score > window.alpha && skip_turn(game_, other) && opponent_moves(other);) {
        window.beta = std::min(window.beta, best.score);
        const Best reply = search_within_width(other, window, level, sign, plan);
        best = reply.score < best.score ? reply : best;
      }
    }
    return best;
  }

  /// Reverse futility pruning, null-move pruning and ProbCut. Returns a bound outside the mover's
  /// null window if one of them applies. Otherwise it may set the plan's futility value.
  std::optional<Score> forward_prune(const State& state, Window window, Level level, int sign,
                                     MovePlan& plan) {
    if (!selectivity_.prunes_nodes() || window.beta > window.alpha + 1 ||
        std::abs(window.beta) >= kMaxEval / 2 || is_in_check(game_, state)) {
      return std::nullopt;
    }
    const Score eval = sign * static_eval(state);
    const bool is_ahead = eval >= window.beta;
    if (selectivity_.futility > 0 && level.depth <= Selectivity::kFutilityDepth) {
      const Score margin = scale_.from_log_odds(selectivity_.futility * level.depth);
      if (eval - margin >= window.beta) {
        return eval - margin;
      }
      plan.futility_value = eval + margin;
    }
    if (State passed = state;
        selectivity_.null_move > 0 && is_ahead && level.depth > 1 && skip_turn(game_, passed)) {
      const Level shallow{selectivity_.depth_after_null_move(level.depth), level.ply + 1};
      if (sign * search_child(state, Move{}, passed, window.times(sign), shallow) >= window.beta) {
        return window.beta;
      }
    }
    if (selectivity_.probcut > 0 && level.depth >= Selectivity::kProbCutDepth) {
      // ProbCut (Buro, 1995), tried only on the side of the window where the static evaluation
      // lies.
      const Score margin = std::min(scale_.from_log_odds(selectivity_.probcut), kMaxEval / 2);
      const Score threshold = window.alpha + (is_ahead ? margin : -margin);
      const Level shallow{Selectivity::probcut_depth(level.depth), level.ply};
      if ((sign * search(state, Window{threshold, threshold + 1}.times(sign), shallow) >
           threshold) == is_ahead) {
        return is_ahead ? window.beta : window.alpha;
      }
    }
    return std::nullopt;
  }

  Best search_within_width(const State& state, Window window, Level level, int sign,
                           MovePlan plan) {
    const auto moves = moves_.legal(state);
    plan.max_moves = level.depth > 1 ? settings_.width : selectivity_.leaf_width;
    Best best = search_moves(state, moves, window, level, sign, plan);
    if (plan.max_moves < moves.size()) {
      // A move that was left out might have saved the mover, so its loss is not proven.
      ++estimates_;
      best.score = sign * std::max(sign * best.score, -kMaxEval);
    }
    return best;
  }

  Best search_moves(const State& state, std::span<const Move> moves, Window seat_window,
                    Level level, int sign, const MovePlan& plan) {
    const auto rank = [&](Move move) { return rank_of(state, move, level, sign); };
    const bool tries_all_leaves = level.depth == 1 && plan.max_moves == SIZE_MAX;
    MovePicker<Move, decltype(rank)> picker(moves, plan.tt_move, rank,
                                            tries_all_leaves ? 0 : plan.max_moves, ranks_);
    Window window = seat_window.times(sign);
    Best best{plan.floor};
    AbdadaOrder order = abdada_order(state, level.depth, std::min(moves.size(), plan.max_moves));
    const auto code_of = [&](std::size_t index) { return encode(picker.pick(index)); };
    for (std::size_t index = 0; (index = order.next(code_of)) != AbdadaOrder::kDone;) {
      window.alpha = std::max(window.alpha, best.score);
      const Move move = picker.pick(index);
      // While every move so far loses, no move is pruned or reduced, so that a loss is still
      // proven.
      const Score score = plan.selective ? selective_score(state, move, window, level, sign,
                                                           best.score < -kMaxEval ? 0 : index, plan)
                                         : move_score(state, move, state_after(state, move, sign),
                                                      window, level, sign, index == 0);
      best = score > best.score ? Best{score, move} : best;
      if (score >= window.beta || budget_->exhausted()) {
        record_cutoff(state, picker, index, level, sign);
        break;
      }
    }
    return {sign * best.score, best.move};
  }

  /// Scores a move as `move_score` does, but with check extensions, futility pruning and late move
  /// reductions.
  Score selective_score(const State& state, Move move, Window window, Level level, int sign,
                        std::size_t index, const MovePlan& plan) {
    const int prior = prior_of<G>(evaluator_, state, move);
    if (index > 0 && prior < 0 && !selectivity_.retreats) {
      ++estimates_;
      return -kMaxEval;
    }
    const State next = state_after(state, move, sign);
    if (is_in_check(game_, next)) {
      level.depth += selectivity_.checks && level.ply + level.depth < kMaxDepth ? 1 : 0;
    } else if (index > 0 && prior < kCapturePrior) {
      if (plan.futility_value <= window.alpha) {
        ++estimates_;
        return std::max(plan.futility_value, -kMaxEval);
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
  void record_cutoff(const State& state, Picker& picker, std::size_t index, Level level, int sign) {
    if (move_history_.keeps_history()) {
      if (level.depth <= 0 || !is_quiet(state, picker.pick(index))) {
        return;
      }
      for (std::size_t tried = 0; tried <= index; ++tried) {
        move_history_.record(encode(picker.pick(tried)), sign, level.depth, tried == index);
      }
    }
    move_history_.set_killer(level.ply, encode(picker.pick(index)));
  }

  [[nodiscard]] bool is_quiet(const State& state, Move move) const {
    return prior_of<G>(evaluator_, state, move) < kCapturePrior;
  }

  std::int32_t rank_of(const State& state, Move move, Level level, int sign) {
    if (level.depth < kOrderByEvaluationDepth || move_history_.keeps_history()) {
      return move_history_.rank(encode(move), prior_of<G>(evaluator_, state, move), level.ply,
                                sign);
    }
    const State next = after(game_, state, move);
    if (game_.to_move(next) == kNobody) {
      return sign * scale_.result(game_.outcome(next), level.ply);
    }
    evaluator_.push(state, move, next);
    const Score score = static_eval(next);
    evaluator_.pop();
    return sign * score;
  }

  /// The weighted mean of the outcomes' scores, with Star1 or Star2 pruning if the settings ask for
  /// it.
  Score chance_node(const State& state, Window window, Level level) {
    const auto outcomes = moves_.legal(state);
    const auto branches = branches_.take(outcomes.size());
    for (std::size_t index = 0; index < outcomes.size(); ++index) {
      branches[index].weight = chance_weight(game_, state, outcomes[index]);
    }
    const bool prunes = settings_.pruning != ChancePruning::kNone;
    ChanceBounds mean(branches, prunes ? window : Window{});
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
        mean.record(index, search_child(state, outcomes[index], next, bounds, level.after_chance()),
                    bounds);
      }
    }
    return mean.score();
  }

  /// The probing phase of Star2: one move's score bounds an outcome's score, since the mover can do
  /// at least that well.
  void probe(const State& state, Move outcome, std::size_t index, ChanceBounds& mean, Window window,
             Level level) {
    const State next = after(game_, state, outcome);
    const Seat mover = game_.to_move(next);
    const int sign = sign_of(mover);
    const bool could_cut = window.times(sign).beta <= kWin;
    if (mover < 0 || !could_cut || !budget_->visit()) {
      return;
    }
    const Window bounds = Window{-kInfinity, mean.window_for(index).times(sign).beta}.times(sign);
    const auto tt_move = table_.probe(key_of(next, level), level.depth).tt_move;
    evaluator_.push(state, outcome, next);
    history_.push(game_, outcome, next);
    const Score score =
        search_moves(next, moves_.legal(next), bounds, level, sign, {tt_move, 1}).score;
    history_.pop();
    evaluator_.pop();
    if (sign > 0) {
      mean.at_least(index, score);
    } else {
      mean.at_most(index, score);
    }
  }

  std::optional<AnyMove> expected_move(const State& state, Level level) {
    const Seat mover = game_.to_move(state);
    if (mover == kNobody || at_horizon(level, mover) || skips_turns()) {
      return std::nullopt;
    }
    const Table::Probe entry = table_.probe(key_of(state, level), level.depth, selectivity_.deeper);
    std::optional<AnyMove> expected;
    int heaviest = 0;
    for (const Move move : moves_.legal(state)) {
      const bool is_tt_move = entry.same_depth && move == decode<Move>(entry.result.move);
      const int weight =
          mover == kChance ? chance_weight(game_, state, move) : static_cast<int>(is_tt_move);
      expected = weight > heaviest ? encode(move) : expected;
      heaviest = std::max(heaviest, weight);
    }
    return expected;
  }

  const G& game_;
  E& evaluator_;
  MinimaxSettings settings_;
  Selectivity selectivity_;
  TranspositionTable& table_;
  MoveStack<G> moves_;
  Stack<RankedMove> ranks_;
  Stack<ChanceBounds::Branch> branches_;
  MoveHistory move_history_;
  History<G> history_;
  /// The earliest ply that a repetition below the current node returned to.
  int earliest_cycle_ = 0;
  SeatValues root_strengths_{};
};

}  // namespace ludolab
