#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "ludolab/core/history.hpp"
#include "ludolab/search/alphabeta/chance_search.hpp"
#include "ludolab/search/alphabeta/evaluation_cache.hpp"
#include "ludolab/search/alphabeta/frontier_search.hpp"
#include "ludolab/search/alphabeta/minimax_settings.hpp"
#include "ludolab/search/alphabeta/move_loop.hpp"
#include "ludolab/search/alphabeta/node_pruning.hpp"
#include "ludolab/search/alphabeta/search_tree.hpp"

namespace ludolab {

/// Principal variation search (PVS) to a fixed depth, with chance nodes. This class is the
/// recursion and its transposition table. Its parts search chance nodes, prune whole nodes, and
/// order and search the moves.
///
/// Its own scores are from the searching seat's view. That seat maximises and all others minimise,
/// so a seat may move several times in a row, and more than two seats get a paranoid search.
template <Game G, Evaluator<G> E>
class MinimaxTree final : public SearchTree {
 public:
  using Rules = G;
  using State = StateOf<G>;
  using Move = MoveOf<G>;

  MinimaxTree(const G& game, E& evaluator, const MinimaxSettings& settings)
      : game_(game),
        evaluator_(evaluator),
        settings_(settings),
        table_(*settings.table),
        moves_(game, max_plies()),
        move_history_(max_plies(), settings.history),
        eval_cache_(settings.eval_cache),
        chance_search_(*this, has_chance(game) ? max_plies() * game.max_moves() : 0),
        node_pruning_(*this, max_plies()),
        move_loop_(*this, max_plies() * game.max_moves()),
        frontier_search_(*this) {}

  void begin_game() override {
    eval_cache_.clear();
    if (settings_.solver != nullptr) {
      settings_.solver->begin_game();
    }
  }

  void begin(const Turn<AnyGame>& turn, Budget& budget) override {
    const auto& root = turn.state.as<State>();
    history_.reset(game_, turn.start.as<State>(), turn.history);
    budget_ = &budget;
    scale_ = ScoreScale(game_.to_move(root), game_.seats(), has_chance(game_));
    seat_key_ = mix(scale_.seat() + 1);
    evaluator_.reset(root);
    if (settings_.rivalry < 1) {
      root_strengths_ = evaluator_.value(root);
      eval_cache_.clear();
    }
    move_history_.begin_search();
    // The solver gives no variation, and no exact distance to the end.
    most_solved_moves_ = turn.lines == 0 ? settings_.selectivity.solve : 0;
  }

  Score root_score(const AnyState& root, AnyMove move, Window window, int depth,
                   std::size_t index) override {
    root_depth_ = depth;
    const Node node{
        .window = window, .level = {depth}, .is_selective = settings_.selectivity.lmr_root > 0};
    return move_loop_.score_of(root.as<State>(), decode<Move>(move), node, window, index);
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
  [[nodiscard]] bool has_exact_distances() const override { return most_solved_moves_ == 0; }

 private:
  friend ChanceSearch<MinimaxTree>;
  friend NodePruning<MinimaxTree>;
  friend FrontierSearch<MinimaxTree>;
  friend MoveLoop<MinimaxTree>;
  friend MoveOrdering<MinimaxTree>;

  using Table = TranspositionTable;

  static constexpr int kMaxQuiescencePlies = 16;
  static constexpr int kPliesOfAnyCapture = 2;

  [[nodiscard]] std::size_t max_plies() const {
    return most_plies(has_chance(game_)) + kMaxQuiescencePlies;
  }

  [[nodiscard]] bool skips_turns() const { return settings_.best_reply && game_.seats() > 2; }

  /// Extensions may make a line twice as long as the root's depth.
  [[nodiscard]] bool may_extend(Level level) const {
    return level.ply < 2 * root_depth_ && level.ply + level.depth < kMaxDepth;
  }

  [[nodiscard]] int sign_of(Seat mover) const { return mover == scale_.seat() ? 1 : -1; }

  [[nodiscard]] bool opponent_moves(const State& state) const {
    const Seat mover = game_.to_move(state);
    return mover >= 0 && mover != scale_.seat();
  }

  [[nodiscard]] std::uint64_t key_of(const State& state, Level level) const {
    const int run = has_chance(game_) && game_.to_move(state) == kChance ? level.chance_run : 0;
    return game_.hash(state) ^ seat_key_ * (run + 1);
  }

  /// A frontier node's best move would keep fastest-first ordering from choosing a cheaper one in
  /// the next iteration, so then it is stored only for the principal variation.
  [[nodiscard]] bool is_hashed(Level level, Window window) const {
    return level.depth > 1 || (level.depth == 1 && (!settings_.fastest_first || has_chance(game_) ||
                                                    window.beta > window.alpha + 1));
  }

  [[nodiscard]] State state_after(const State& state, Move move, int sign) const {
    State next = after(game_, state, move);
    while (sign < 0 && skips_turns() && opponent_moves(next) && skip_turn(game_, next)) {
    }
    return next;
  }

  Score static_eval(const State& state) {
    return eval_cache_.enabled()
               ? eval_cache_.find_or(game_.hash(state) ^ seat_key_, [&] { return evaluate(state); })
               : evaluate(state);
  }

  Score evaluate(const State& state) {
    SeatValues strengths = evaluator_.value(state);
    for (Seat seat = 0; settings_.rivalry < 1 && seat < game_.seats(); ++seat) {
      const double change = strengths[seat] - root_strengths_[seat];
      strengths[seat] -= seat == scale_.seat() ? 0 : (1 - settings_.rivalry) * change;
    }
    return scale_.from_strengths(strengths);
  }

  void push(const State& state, Move move, const State& next) {
    evaluator_.push(state, move, next);
    history_.push(game_, move, next);
  }

  void pop() {
    history_.pop();
    evaluator_.pop();
  }

  Score search_child(const State& state, Move move, const State& next, Window window, Level level) {
    push(state, move, next);
    const Score score = search(next, window, level);
    pop();
    return score;
  }

  /// The score of a position in which the game has ended, or a repetition ends the line.
  std::optional<Score> final_score(const State& state, Seat mover, int ply) {
    if (const auto repeated = history_.repetition_in_search(game_, state, mover)) {
      earliest_cycle_ = std::min(earliest_cycle_, repeated->cycle_start);
      return scale_.result(repeated->outcome, ply);
    }
    if (mover == kNobody) [[unlikely]] {
      return scale_.result(game_.outcome(state), ply);
    }
    return std::nullopt;
  }

  /// What `search` gives after a move of a frontier node.
  [[gnu::flatten]] Score leaf_after(const State& state, Move move, const Node& node) {
    if (!budget_->visit()) {
      return 0;
    }
    const State next = state_after(state, move, node.sign);
    push(state, move, next);
    const auto result = final_score(next, game_.to_move(next), node.level.ply + 1);
    estimates_ += result ? 0 : 1;
    const Score score = result ? *result : static_eval(next);
    pop();
    return score;
  }

  Score search(const State& state, Window window, Level level) {
    if (!budget_->visit()) {
      return 0;
    }
    const bool uses_table = is_hashed(level, window);
    const std::uint64_t key = uses_table ? key_of(state, level) : 0;
    if (uses_table) {
      table_.prefetch(key);
    }
    const Seat mover = game_.to_move(state);
    if (const auto result = final_score(state, mover, level.ply)) {
      return *result;
    }
    if (!level.is_horizon(mover)) {
      if (uses_table) {
        return search_with_table(state, key, window, level, mover);
      }
      const int sign = sign_of(mover);
      const Node node{window.times(sign), level, sign};
      const bool is_plain = !is_selective_ && most_solved_moves_ == 0 && !skips_turns() &&
                            frontier_search_.takes(node);
      return sign *
             (is_plain ? frontier_search_.search(state, node) : decision_node(state, node, {}))
                 .score;
    }
    ++estimates_;
    if constexpr (HasCaptures<G>) {
      if (settings_.quiescence && mover != kChance && level.depth > -kMaxQuiescencePlies) {
        const int sign = sign_of(mover);
        return sign * quiescence(state, {window.times(sign), level, sign});
      }
    }
    return static_eval(state);
  }

  /// Quiescence search: past the horizon, the mover may capture or stand pat, unless in check.
  Score quiescence(const State& state, Node node) {
    if (is_in_check(game_, state)) {
      return move_loop_.search(state, moves_.legal(state), node).score;
    }
    node.floor = node.sign * static_eval(state);
    if (node.floor >= node.window.beta) {
      return node.floor;
    }
    auto captures = moves_.captures(state);
    const std::span<const Move> kept =
        worth_searching(state, {captures.begin(), captures.end()}, node.level);
    return kept.empty() ? node.floor : move_loop_.search(state, kept, node).score;
  }

  std::span<const Move> worth_searching(const State& state, std::span<Move> captures,
                                        [[maybe_unused]] Level level) const {
    if constexpr (KnowsRecaptures<G>) {
      if (knows_recaptures(game_)) {
        return level.depth > -kPliesOfAnyCapture ? captures : first_recapture(state, captures);
      }
    }
    const auto loses_material = [&](Move move) {
      return settings_.selectivity.futility > 0 && move_loop_.is_quiet(state, move);
    };
    return {captures.begin(), std::ranges::remove_if(captures, loses_material).begin()};
  }

  [[nodiscard]] std::span<Move> first_recapture(const State& state, std::span<Move> captures) const
    requires KnowsRecaptures<G>
  {
    const auto first =
        std::ranges::find_if(captures, [&](Move move) { return game_.is_recapture(state, move); });
    return {first, first == captures.end() ? 0U : 1U};
  }

  Table::Probe probe_table(const State& state, std::uint64_t key, Level level) {
    // Pruning will most likely need the evaluation, whose time hides the table's cache miss.
    if (settings_.selectivity.evaluates_nodes() && eval_cache_.enabled()) {
      std::ignore = static_eval(state);
    }
    return table_.probe(key, level.depth, settings_.selectivity.deeper);
  }

  Score search_with_table(const State& state, std::uint64_t key, Window window, Level level,
                          Seat mover) {
    const Table::Probe entry = probe_table(state, key, level);
    const Score stored = scale_.seen_from(-level.ply, entry.result.score);
    const int needed = (stored < window.beta ? Table::kUpperBound : 0) |
                       (stored > window.alpha ? Table::kLowerBound : 0);
    if (entry.same_depth && (entry.flags & needed) == needed) {
      estimates_ += (entry.flags & Table::kComplete) != 0 ? 0 : 1;
      return stored;
    }
    const std::uint64_t estimates_before = estimates_;
    const int earliest_cycle_before = std::exchange(earliest_cycle_, level.ply);
    Best<Move> best{};
    if (HasChance<G> && mover == kChance) {
      // Neither chance nor Star2's probe notes anything, so another line's notes must not remain.
      for (const int ply : {level.ply, level.ply + 1}) {
        move_history_.enter_null_move(ply);
        node_pruning_.forget(ply);
      }
      best.score = chance_search_.score(state, window, level);
    } else {
      const int sign = sign_of(mover);
      best = decision_node(state, {window.times(sign), level, sign, entry.tt_move}, entry);
      best.score *= sign;
    }
    // A score that depends on repeating a position above this node is valid only on this path (the
    // graph history interaction problem), so it is stored without bounds.
    const bool is_path_independent = earliest_cycle_ == level.ply;
    earliest_cycle_ = std::min(earliest_cycle_, earliest_cycle_before);
    if (!budget_->exhausted()) {
      table_.store(key, level.depth,
                   {scale_.seen_from(level.ply, best.score), encode(best.move.value_or(Move{}))},
                   (is_path_independent && best.score > window.alpha ? Table::kLowerBound : 0) |
                       (is_path_independent && best.score < window.beta ? Table::kUpperBound : 0) |
                       (estimates_ == estimates_before ? Table::kComplete : 0) |
                       (best.move ? Table::kHasMove : 0));
    }
    return best.score;
  }

  Best<Move> decision_node(const State& state, Node node, const Table::Probe& entry) {
    const auto tt_move = node.tt_move ? std::optional(decode<Move>(*node.tt_move)) : std::nullopt;
    if (const auto result = solve(state, node)) {
      return {*result, tt_move};
    }
    if (const auto bound = is_selective_ ? node_pruning_.prune(state, node, entry) : std::nullopt) {
      ++estimates_;
      return {*bound, tt_move};
    }
    const Score alpha = node.window.alpha;
    Best<Move> best = search_moves(state, node);
    if (node.sign < 0 && skips_turns()) {
      for (State other = state;
           best.score < node.window.beta && skip_turn(game_, other) && opponent_moves(other);) {
        node.window.alpha = std::max(node.window.alpha, best.score);
        const Best<Move> reply = search_moves(other, node);
        best = reply.score > best.score ? reply : best;
      }
    }
    // If every move fails low, their bounds do not tell which is best.
    best.move = best.score <= alpha && node.tt_move ? tt_move : best.move;
    return best;
  }

  Best<Move> search_moves(const State& state, const Node& node) {
    return frontier_search_.takes(node) ? frontier_search_.search(state, node)
                                        : move_loop_.search_legal(state, node);
  }

  /// Hands a node to the game's exact solver if the search would get near the end anyway. A result
  /// counts as coming after the most plies that it could take.
  std::optional<Score> solve([[maybe_unused]] const State& state,
                             [[maybe_unused]] const Node& node) {
    if constexpr (CountsMovesLeft<G>) {
      constexpr int kFewestMoves = 4;
      const int left = game_.moves_left(state);
      if (left < kFewestMoves || left > most_solved_moves_ ||
          node.level.depth + settings_.selectivity.solve_early < left) {
        return std::nullopt;
      }
      const auto wins = [&](bool or_draws) {
        return settings_.solver->mover_wins(AnyState::holding(state), or_draws, *budget_);
      };
      const Score win = kWin - node.level.ply - 2 * left;
      if (node.window.beta > 0 && wins(false)) {
        return win;
      }
      return node.window.alpha >= 0 || wins(true) ? 0 : -win;
    }
    return std::nullopt;
  }

  std::optional<AnyMove> expected_move(const State& state, Level level) {
    const Seat mover = game_.to_move(state);
    if (mover == kNobody || level.is_horizon(mover) || skips_turns()) {
      return std::nullopt;
    }
    const Table::Probe entry =
        table_.probe(key_of(state, level), level.depth, settings_.selectivity.deeper);
    std::optional<AnyMove> expected;
    int heaviest = 0;
    for (const Move move : moves_.legal(state)) {
      const bool is_tt_move =
          (entry.flags & Table::kHasMove) != 0 && move == decode<Move>(entry.result.move);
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
  TranspositionTable& table_;
  MoveStack<G> moves_;
  MoveHistory move_history_;
  EvaluationCache eval_cache_;
  History<G> history_;
  ChanceSearch<MinimaxTree> chance_search_;
  NodePruning<MinimaxTree> node_pruning_;
  MoveLoop<MinimaxTree> move_loop_;
  FrontierSearch<MinimaxTree> frontier_search_;
  bool is_selective_ =
      settings_.selectivity.selects_moves() || settings_.selectivity.evaluates_nodes();
  std::uint64_t seat_key_ = 0;  ///< keeps the scores of different searching seats apart
  int root_depth_ = 0;
  int most_solved_moves_ = 0;
  /// The earliest ply that a repetition below the current node returned to.
  int earliest_cycle_ = 0;
  SeatValues root_strengths_{};
};

}  // namespace ludolab
