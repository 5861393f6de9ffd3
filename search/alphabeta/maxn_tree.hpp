#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "ludolab/core/history.hpp"
#include "ludolab/search/alphabeta/minimax_settings.hpp"
#include "ludolab/search/alphabeta/node.hpp"
#include "ludolab/search/alphabeta/search_tree.hpp"
#include "ludolab/search/move_picker.hpp"

namespace ludolab {

/// Max-n (Luckhardt and Irani, 1986): every seat picks the move that is best for itself. A chance
/// node averages each seat's expected result. Alpha-beta windows are ignored.
template <Game G, Evaluator<G> E>
class MaxnTree final : public SearchTree {
 public:
  using State = StateOf<G>;
  using Move = MoveOf<G>;

  MaxnTree(const G& game, E& evaluator, const MaxnSettings& settings)
      : game_(game),
        evaluator_(evaluator),
        settings_(settings),
        moves_(game, max_plies()),
        ranks_(kMaxDepth * game.max_moves()),
        variations_(max_plies() + 1) {}

  void begin(const Turn<AnyGame>& turn, Budget& budget) override {
    const auto& root = turn.state.as<State>();
    history_.reset(game_, turn.start.as<State>(), turn.history);
    budget_ = &budget;
    scale_ = scale_of(game_.to_move(root));
    evaluator_.reset(root);
    roots_.clear();
  }

  Score root_score(const AnyState& root, AnyMove move, Window /*window*/, int depth,
                   std::size_t /*index*/) override {
    const Leaf leaf =
        leaf_after(root.as<State>(), decode<Move>(move), Level{depth}.after_decision());
    if (!budget_->exhausted()) {
      extend_variation(move, 0);
      roots_.push_back({scale_.expected_result(lead_of(leaf, scale_.seat())), variations_[0]});
    }
    return utility(leaf, scale_.seat());
  }

  [[nodiscard]] double expected_result(AnyMove move, Score /*score*/) const override {
    return last_search_of(move).score;
  }

  std::vector<AnyMove> variation(const AnyState& /*root*/, AnyMove move, int /*depth*/) override {
    return last_search_of(move).moves;
  }

  [[nodiscard]] bool is_paranoid() const override { return false; }

 private:
  /// The position at the end of a variation.
  struct Leaf {
    SeatValues strengths{};
    Outcome outcome;
    bool over = false;
    bool forced = true;  ///< false if a losing seat had moves that were not searched
    int ply = 0;
  };

  [[nodiscard]] std::size_t max_plies() const { return most_plies(has_chance(game_)); }

  [[nodiscard]] ScoreScale scale_of(Seat seat) const { return {seat, game_.seats(), false}; }

  [[nodiscard]] const Variation<AnyMove>& last_search_of(AnyMove move) const {
    std::size_t index = roots_.size() - 1;
    while (roots_[index].moves.front() != move) {
      --index;
    }
    return roots_[index];
  }

  /// Makes `move`, followed by the variation just found after it, the best one from `ply`.
  void extend_variation(AnyMove move, int ply) {
    std::vector<AnyMove>& line = variations_[ply];
    line.clear();
    line.push_back(move);
    for (const AnyMove later : variations_[ply + 1]) {
      line.push_back(later);
    }
  }

  [[nodiscard]] Score lead_of(const Leaf& leaf, Seat seat) const {
    const ScoreScale scale = scale_of(seat);
    if (!leaf.over) {
      return scale.from_strengths(leaf.strengths);
    }
    // An unforced result ranks just below the proven ones, and a quicker one still ranks higher.
    const Score result = scale.result(leaf.outcome, leaf.ply);
    const Score discount = leaf.forced || !scale.is_proven(result) ? 0 : kWin - kMaxEval;
    return result > 0 ? result - discount : result + discount;
  }

  [[nodiscard]] Score utility(const Leaf& leaf, Seat seat) const {
    if (!settings_.own_strength_only || (leaf.over && !leaf.outcome.is_draw())) {
      return lead_of(leaf, seat);
    }
    // A draw cannot be compared with a strength, so it ranks below any realistic one and above a
    // loss.
    return leaf.over ? -kMaxEval / 2 : scale_of(seat).from_log_odds(leaf.strengths[seat]);
  }

  /// Searches `move`, which leads to `level`, and stores the variation that follows it there.
  Leaf leaf_after(const State& state, Move move, Level level) {
    variations_[level.ply].clear();
    if (!budget_->visit()) {
      return {};
    }
    const State next = after(game_, state, move);
    history_.push(game_, move, next);
    evaluator_.push(state, move, next);
    const Leaf leaf = leaf_of(next, level);
    evaluator_.pop();
    history_.pop();
    return leaf;
  }

  Leaf leaf_of(const State& state, Level level) {
    const Seat mover = game_.to_move(state);
    if (const auto repeated = history_.repetition_in_search(game_, state, mover);
        repeated || mover == kNobody) {
      return {.outcome = repeated ? repeated->outcome : game_.outcome(state),
              .over = true,
              .ply = level.ply};
    }
    if (level.is_horizon(mover)) {
      ++estimates_;
      return {evaluator_.value(state)};
    }
    return HasChance<G> && mover == kChance ? mean_leaf(state, level) : best_leaf(state, level);
  }

  /// Returns strengths whose softmax is the mean of the outcomes' expected results. The variation
  /// follows the likeliest outcome.
  Leaf mean_leaf(const State& state, Level level) {
    const int seats = game_.seats();
    SeatValues sums{};
    int heaviest = 0;
    for (const Move outcome : moves_.legal(state)) {
      const int weight = chance_weight(game_, state, outcome);
      const Leaf leaf = leaf_after(state, outcome, level.after_chance());
      for (Seat seat = 0; seat < seats; ++seat) {
        sums[seat] += weight * (leaf.over ? leaf.outcome.share(seat, seats)
                                          : logistic(log_odds(leaf.strengths, seat, seats)));
      }
      if (weight > heaviest) {
        heaviest = weight;
        extend_variation(encode(outcome), level.ply);
      }
    }
    Leaf mean;
    for (Seat seat = 0; seat < seats; ++seat) {
      mean.strengths[seat] = std::log(sums[seat] + std::numeric_limits<double>::min());
    }
    return mean;
  }

  Leaf best_leaf(const State& state, Level level) {
    const Seat mover = game_.to_move(state);
    const auto moves = moves_.legal(state);
    const auto ranks = ranks_.take(moves.size());
    const bool narrows = level.depth > 1 && moves.size() > settings_.width;
    const Level horizon = level.with_depth(1).after_decision();
    for (std::size_t index = 0; index < moves.size(); ++index) {
      const Move move = moves[index];
      ranks[index] = ranked(move, narrows ? utility(leaf_after(state, move, horizon), mover) : 0);
    }
    const auto tried = ranks.first(narrows ? settings_.width : moves.size());
    if (narrows) {
      sort_best(ranks, tried.size());
    }
    Leaf best;
    Score best_utility = -kInfinity;
    for (const RankedMove entry : tried) {
      const Leaf leaf = leaf_after(state, unranked<Move>(entry), level.after_decision());
      if (const Score score = utility(leaf, mover); score > best_utility) {
        best = leaf;
        best_utility = score;
        extend_variation(unranked<AnyMove>(entry), level.ply);
      }
    }
    best.forced = best.forced && (!narrows || best.outcome.won_by(mover));
    return best;
  }

  const G& game_;
  E& evaluator_;
  MaxnSettings settings_;
  MoveStack<G> moves_;
  Stack<RankedMove> ranks_;
  std::vector<std::vector<AnyMove>> variations_;  ///< by ply, the best line found from there
  std::vector<Variation<AnyMove>> roots_;
  History<G> history_;
};

}  // namespace ludolab
