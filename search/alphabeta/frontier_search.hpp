#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "ludolab/search/alphabeta/minimax_settings.hpp"
#include "ludolab/search/alphabeta/node.hpp"
#include "ludolab/search/move_picker.hpp"

namespace ludolab {

/// The part of a MinimaxTree that searches frontier nodes, whose moves all lead to a static
/// evaluation. Most nodes are of this kind, and need next to nothing of the general move loop.
template <class Tree>
class FrontierSearch {
  using State = typename Tree::State;
  using Move = typename Tree::Move;
  using G = typename Tree::Rules;

 public:
  explicit FrontierSearch(Tree& tree)
      : tree_(tree), is_on_(suits(tree.game_, tree.settings_)), ranks_(tree.game_.max_moves()) {}

  [[nodiscard]] bool takes(const Node& node) const { return node.level.depth == 1 && is_on_; }

  [[gnu::noinline]] Best<Move> search(const State& state, const Node& node) {
    Score best = -kInfinity;
    Move best_move{};
    const auto cuts_off = [&](Move move) {
      const Score score = node.sign * tree_.leaf_after(state, move, node);
      best_move = score > best ? move : best_move;
      best = std::max(best, score);
      return score >= node.window.beta;
    };
    const bool may_cut_off = node.is_pv() ? node.window.beta < kWin : node.level.expects_cutoff;
    if (may_cut_off ? any_in_order(state, node, cuts_off)
                    : std::ranges::any_of(tree_.moves_.legal(state), cuts_off)) {
      tree_.move_history_.set_killer(node.level.ply, encode(best_move));
    }
    return {best, best_move};
  }

 private:
  static bool suits(const G& game, const MinimaxSettings& settings) {
    return !(has_captures(game) && settings.quiescence) && settings.history == nullptr &&
           !settings.selectivity.selects_moves() && settings.selectivity.leaf_width == SIZE_MAX;
  }

  /// Tries the table's move and the killer move, and then the others by their priors.
  template <class CutsOff>
  bool any_in_order(const State& state, const Node& node, const CutsOff& cuts_off) {
    const auto killer = tree_.move_history_.killer(node.level.ply);
    const auto likeliest = node.tt_move ? node.tt_move : killer;
    const auto first = if_known_legal(tree_.game_, state, likeliest);
    if (first && cuts_off(*first)) {
      return true;
    }
    const auto moves = tree_.moves_.legal(state);
    const auto rank = [&](Move move) {
      return encode(move) == killer ? INT32_MAX : prior_of<G>(tree_.evaluator_, state, move);
    };
    MovePicker<Move, decltype(rank)> picker(moves, likeliest, rank, 0, ranks_);
    for (std::size_t index = first ? 1 : 0; index < moves.size(); ++index) {
      if (cuts_off(picker.pick(index))) {
        return true;
      }
    }
    return false;
  }

  Tree& tree_;
  bool is_on_;
  Stack<RankedMove> ranks_;
};

}  // namespace ludolab
