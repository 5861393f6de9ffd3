#pragma once

#include <algorithm>
#include <cstddef>

#include "ludolab/core/any_game.hpp"
#include "ludolab/search/games/othello/children.hpp"
#include "ludolab/search/games/othello/last_moves.hpp"
#include "ludolab/search/limits.hpp"

namespace ludolab::othello {

inline constexpr double kDiscsPerLogOdds = 10;

/// A shallow alpha-beta search over the static evaluation, by which the endgame solver orders its
/// moves. Nothing here changes an exact score.
class ShallowSearch {
 public:
  ShallowSearch(AnyEvaluator& evaluator, Budget& budget) : evaluator_(evaluator), budget_(budget) {}

  /// The mover's expected final lead.
  int static_eval(const Board& board) {
    const AnyState state = AnyState::holding(Othello::State{board});
    evaluator_.reset(state);
    const double discs = kDiscsPerLogOdds * log_odds(evaluator_.value(state), 0, 2);
    return static_cast<int>(kDisc * std::clamp<double>(discs, -kMaxDiscLead, kMaxDiscLead));
  }

  int search(const Board& board, int depth, int alpha, int beta) {
    budget_.spend(1);
    if (board.legal == 0) {
      const Board passed = board.after_pass().with_legal_moves();
      return passed.legal == 0 ? kDisc * final_score(board.own, board.enemy)
                               : -search(passed, depth, -beta, -alpha);
    }
    if (depth == 0) {
      return static_eval(board);
    }
    Children children(board);
    for (std::size_t index = 0; depth > 2 && index < children.size(); ++index) {
      children.add_cost(index, static_eval(children[index]));
    }
    int best = -kDisc * kMaxDiscLead;
    for (std::size_t left = children.size(); left > 0 && best < beta; --left) {
      best = std::max(best, -search(children[children.take_cheapest()], depth - 1, -beta,
                                    -std::max(alpha, best)));
    }
    return best;
  }

 private:
  AnyEvaluator& evaluator_;
  Budget& budget_;
};

}  // namespace ludolab::othello
