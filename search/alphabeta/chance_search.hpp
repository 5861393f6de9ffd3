#pragma once

#include <cstddef>

#include "ludolab/search/alphabeta/chance_bounds.hpp"
#include "ludolab/search/alphabeta/minimax_settings.hpp"
#include "ludolab/search/alphabeta/node.hpp"

namespace ludolab {

/// The part of a MinimaxTree that searches chance nodes, with Star1 or Star2 pruning if the
/// settings ask for it.
template <class Tree>
class ChanceSearch {
  using State = typename Tree::State;
  using Move = typename Tree::Move;

 public:
  ChanceSearch(Tree& tree, std::size_t most_branches) : tree_(tree), branches_(most_branches) {}

  /// The weighted mean of the outcomes' scores.
  Score score(const State& state, Window window, Level level) {
    const auto outcomes = tree_.moves_.legal(state);
    const auto branches = branches_.take(outcomes.size());
    for (std::size_t index = 0; index < outcomes.size(); ++index) {
      branches[index].weight = chance_weight(tree_.game_, state, outcomes[index]);
    }
    const ChancePruning pruning = tree_.settings_.pruning;
    const bool prunes = pruning != ChancePruning::kNone;
    ChanceBounds mean(branches, prunes ? window : Window{});
    const auto open = [&] { return !mean.settled() && !tree_.budget_->exhausted(); };
    if (pruning == ChancePruning::kStar2) {
      for (std::size_t index = 0; index < outcomes.size() && open(); ++index) {
        probe(state, outcomes[index], index, mean, window, level.after_chance());
      }
    }
    for (std::size_t index = 0; index < outcomes.size() && open(); ++index) {
      if (!mean.is_known(index)) {
        const Window bounds = prunes ? mean.window_for(index) : Window{};
        const State next = after(tree_.game_, state, outcomes[index]);
        mean.record(index,
                    tree_.search_child(state, outcomes[index], next, bounds, level.after_chance()),
                    bounds);
      }
    }
    return mean.score();
  }

 private:
  /// The probing phase of Star2: one move's score bounds an outcome's score, since the mover can do
  /// at least that well.
  void probe(const State& state, Move outcome, std::size_t index, ChanceBounds& mean, Window window,
             Level level) {
    const State next = after(tree_.game_, state, outcome);
    const Seat mover = tree_.game_.to_move(next);
    const int sign = tree_.sign_of(mover);
    const bool could_cut = window.times(sign).beta <= kWin;
    if (mover < 0 || !could_cut || !tree_.budget_->visit()) {
      return;
    }
    const Node node{.window = {-kInfinity, mean.window_for(index).times(sign).beta},
                    .level = level,
                    .sign = sign,
                    .tt_move = tree_.table_.probe(tree_.key_of(next, level), level.depth).tt_move,
                    .max_moves = 1};
    tree_.push(state, outcome, next);
    const Score score = sign * tree_.move_loop_.search(next, tree_.moves_.legal(next), node).score;
    tree_.pop();
    if (sign > 0) {
      mean.at_least(index, score);
    } else {
      mean.at_most(index, score);
    }
  }

  Tree& tree_;
  Stack<ChanceBounds::Branch> branches_;
};

}  // namespace ludolab
