#pragma once

#include "ludolab/search/deepening.hpp"

namespace ludolab {

template <Game G, Evaluator<G> E>
class AlphaBeta : public IterativeDeepening<G, E> {
 public:
  static SearchInfo info() {
    return {.name = "alphabeta",
            .summary = "principal-variation search with iterative deepening",
            .options = IterativeDeepening<G, E>::options(),
            .handles_chance = false};
  }

  AlphaBeta(const G& game, E& evaluator, const Options& options)
      : IterativeDeepening<G, E>(game, evaluator, options, ChancePruning::kNone) {}
};

}  // namespace ludolab
