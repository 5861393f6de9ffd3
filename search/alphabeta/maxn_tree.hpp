#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "ludolab/core/history.hpp"
#include "ludolab/search/move_picker.hpp"
#include "ludolab/search/score.hpp"
#include "ludolab/search/search.hpp"

namespace ludolab {

struct MaxnSettings {
  std::size_t width;  ///< how many of a node's moves are searched deeper
  /// Short of the game's end, a seat wants only its own strength, not its lead over the others.
  /// Racers that hinder each other can lock a game for good; these ones just run.
  bool own_strength_only;
};

/// Max-n (Luckhardt and Irani, 1986): every seat picks what is best for itself. For games without
/// chance. It has the interface that IterativeDeepening needs, and no use for windows.
template <Game G, Evaluator<G> E>
class MaxnTree {
 public:
  using State = StateOf<G>;
  using Move = MoveOf<G>;
  using Settings = MaxnSettings;

  MaxnTree(const G& game, E& evaluator, const Settings& settings)
      : game_(game),
        evaluator_(evaluator),
        settings_(settings),
        moves_(game, kMaxDepth),
        ranks_(kMaxDepth * game.max_moves()),
        lines_(kMaxDepth + 1) {}

  void begin(const Turn<G>& turn, Budget& budget) {
    const State& root = turn.state;
    history_.reset(game_, turn.start, turn.history);
    budget_ = &budget;
    seat_ = game_.to_move(root);
    evaluator_.reset(root);
    roots_.clear();
  }

  [[nodiscard]] ScoreScale scale() const { return scale_of(seat_); }
  [[nodiscard]] static bool is_paranoid() { return false; }
  [[nodiscard]] std::uint64_t guesses() const { return guesses_; }

  Score root_score(const State& state, Move move, Window /*window*/, int depth, bool /*first*/) {
    const Leaf leaf = leaf_after(state, move, depth, 0);
    if (!budget_->exhausted()) {
      const Score lead = lead_of(leaf, seat_);
      adopt(move, 0);
      roots_.push_back({move, scale().expected_result(lead), lines_[0]});
    }
    return utility(leaf, seat_);
  }

  [[nodiscard]] double expected_result(Move move, Score /*score*/) const {
    return last_search_of(move).expected;
  }

  [[nodiscard]] std::vector<Move> line_after(const State& /*state*/, Move move,
                                             int /*depth*/) const {
    return last_search_of(move).line;
  }

 private:
  /// Where a line ends.
  struct Leaf {
    SeatValues strengths{};
    Outcome outcome;
    bool over = false;
    bool forced = true;  ///< no loser on the way had moves that were left out
    int ply = 0;
  };

  struct Root {
    Move move;
    double expected;
    std::vector<Move> line;
  };

  [[nodiscard]] ScoreScale scale_of(Seat seat) const { return {seat, game_.seats(), false}; }

  [[nodiscard]] const Root& last_search_of(Move move) const {
    return *std::ranges::find(roots_.rbegin(), roots_.rend(), move, &Root::move);
  }

  /// Makes `move`, and the line just found after it, the best line from `ply`.
  void adopt(Move move, int ply) {
    lines_[ply].assign(1, move);
    lines_[ply].insert(lines_[ply].end(), lines_[ply + 1].begin(), lines_[ply + 1].end());
  }

  [[nodiscard]] Score lead_of(const Leaf& leaf, Seat seat) const {
    const ScoreScale scale = scale_of(seat);
    if (!leaf.over) {
      return scale.guess(leaf.strengths);
    }
    // An unforced result ranks just inside the proven ones, and still by how soon it comes.
    const Score result = scale.result(leaf.outcome, leaf.ply);
    const Score doubt = leaf.forced || !scale.is_proven(result) ? 0 : kWin - kBestGuess;
    return result > 0 ? result - doubt : result + doubt;
  }

  [[nodiscard]] Score utility(const Leaf& leaf, Seat seat) const {
    if (!settings_.own_strength_only || (leaf.over && !leaf.outcome.is_draw())) {
      return lead_of(leaf, seat);
    }
    // A draw is on no scale with a strength. To a racer, it is only better than a loss.
    return leaf.over ? -kBestGuess / 2 : scale_of(seat).from_log_odds(leaf.strengths[seat]);
  }

  /// Leaves the line after `move` in `lines_[ply + 1]`.
  Leaf leaf_after(const State& state, Move move, int depth, int ply) {
    lines_[ply + 1].clear();
    if (!budget_->visit()) {
      return {};
    }
    const State next = after(game_, state, move);
    history_.push(game_, move, next);
    evaluator_.push(state, move, next);
    const Leaf leaf = leaf_of(next, depth - 1, ply + 1);
    evaluator_.pop();
    history_.pop();
    return leaf;
  }

  Leaf leaf_of(const State& state, int depth, int ply) {
    const Seat mover = game_.to_move(state);
    if (const auto repeated = history_.ending_ahead(game_, state, mover);
        repeated || mover == kNobody) {
      return {
          .outcome = repeated ? repeated->outcome : game_.outcome(state), .over = true, .ply = ply};
    }
    guesses_ += depth == 0 ? 1 : 0;
    return depth == 0 ? Leaf{evaluator_.value(state)} : best_leaf(state, depth, ply);
  }

  Leaf best_leaf(const State& state, int depth, int ply) {
    const Seat mover = game_.to_move(state);
    const auto moves = moves_.legal(state);
    const auto ranks = ranks_.take(moves.size());
    const bool narrows = depth > 1 && moves.size() > settings_.width;
    std::ranges::transform(moves, ranks.begin(), [&](Move move) {
      return ranked(move, narrows ? utility(leaf_after(state, move, 1, ply), mover) : 0);
    });
    const auto tried = ranks.first(narrows ? settings_.width : moves.size());
    if (narrows) {
      std::ranges::partial_sort(ranks, tried.end(), std::greater());
    }
    Leaf best;
    Score best_utility = -kInfinity;
    for (const RankedMove entry : tried) {
      const Leaf leaf = leaf_after(state, unranked<Move>(entry), depth, ply);
      if (const Score score = utility(leaf, mover); score > best_utility) {
        best = leaf;
        best_utility = score;
        adopt(unranked<Move>(entry), ply);
      }
    }
    best.forced = best.forced && (!narrows || best.outcome.won_by(mover));
    return best;
  }

  const G& game_;
  E& evaluator_;
  Settings settings_;
  MoveStack<G> moves_;
  Stack<RankedMove> ranks_;
  std::vector<std::vector<Move>> lines_;  ///< by ply, the best line found from there
  std::vector<Root> roots_;
  History<G> history_;
  Seat seat_ = 0;
  Budget* budget_ = nullptr;
  std::uint64_t guesses_ = 0;
};

}  // namespace ludolab
