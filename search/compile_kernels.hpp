#pragma once

#include <memory>
#include <span>

#include "ludolab/search/alphabeta/maxn_tree.hpp"
#include "ludolab/search/alphabeta/minimax_tree.hpp"
#include "ludolab/search/kernels.hpp"
#include "ludolab/search/mcts/uct.hpp"

namespace ludolab {

/// Instantiates the search kernels for a game `G` and an evaluator `E`. `Types::of` casts a
/// type-erased game or evaluator back to a reference to its own type.
template <Game G, Evaluator<G> E, class Types>
class KernelCompiler {
 public:
  static SearchKernels kernels() {
    return {.minimax = make<SearchTree, MinimaxTree<G, E>, const MinimaxSettings&>,
            .maxn = make<SearchTree, MaxnTree<G, E>, const MaxnSettings&>,
            .uct = make<Simulator, Uct<G, E>, MctsTree&, const UctSettings&>,
            .evaluate_moves = evaluate_moves};
  }

 private:
  template <class Interface, class Kernel, class... Arguments>
  [[gnu::cold]] static std::unique_ptr<Interface> make(const AnyGame& game, AnyEvaluator& evaluator,
                                                       Arguments... arguments) {
    // Unlike make_unique, this instantiates no unique_ptr for the kernel's own type.
    return std::unique_ptr<Interface>(
        new Kernel(Types::of(game), Types::of(evaluator), arguments...));
  }

  static void evaluate_moves(const AnyGame& any_game, AnyEvaluator& any_evaluator,
                             const AnyState& any_state, std::span<const AnyMove> moves,
                             std::span<double> values) {
    const G& game = Types::of(any_game);
    E& evaluator = Types::of(any_evaluator);
    const auto& state = any_state.as<StateOf<G>>();
    const Seat mover = game.to_move(state);
    evaluator.reset(state);
    for (std::size_t index = 0; index < moves.size(); ++index) {
      const auto move = decode<MoveOf<G>>(moves[index]);
      const StateOf<G> next = after(game, state, move);
      if (game.to_move(next) == kNobody) {
        values[index] = logit(game.outcome(next).share(mover, game.seats()));
      } else {
        evaluator.push(state, move, next);
        values[index] = log_odds(evaluator.value(next), mover, game.seats());
        evaluator.pop();
      }
    }
  }
};

}  // namespace ludolab
