#pragma once

#include "ludolab/search/alphabeta/alphabeta.hpp"

namespace ludolab {

template <Game G, Evaluator<G> E>
class Expectimax : public AlphaBeta<G, E> {
 public:
  static SearchInfo info() {
    SearchInfo info{.name = "expectimax",
                    .summary = "alphabeta that averages over chance",
                    .options = AlphaBeta<G, E>::info().options,
                    .unused_options = unused_minimax_options};
    info.options.push_back(Option::choice("prune", {"none", "star1", "star2"}, "star1",
                                          "how chance nodes are cut off"));
    return info;
  }

  Expectimax(const G& game, E& evaluator, const Options& options)
      : AlphaBeta<G, E>(game, evaluator, options, pruning_named(options.text("prune"))) {}

 private:
  static ChancePruning pruning_named(const std::string& name) {
    if (name == "none") {
      return ChancePruning::kNone;
    }
    return name == "star1" ? ChancePruning::kStar1 : ChancePruning::kStar2;
  }
};

}  // namespace ludolab
