#pragma once

#include <string_view>

#include "ludolab/search/deepening.hpp"
#include "ludolab/search/minimax_tree.hpp"

namespace ludolab {

template <Game G, Evaluator<G> E>
class Expectimax : public IterativeDeepening<G, E, MinimaxTree<G, E>> {
 public:
  static SearchInfo info() {
    SearchInfo info{.name = "expectimax",
                    .summary = "alphabeta that averages over chance",
                    .options = deepening_options()};
    info.options.push_back(Option::choice("prune", {"none", "star1", "star2"}, "star1",
                                          "how chance nodes are cut off"));
    return info;
  }

  Expectimax(const G& game, E& evaluator, const Options& options)
      : IterativeDeepening<G, E, MinimaxTree<G, E>>(
            game, evaluator,
            {width_from(options), megabytes_from(options), pruning_named(options.text("prune"))}) {}

 private:
  static ChancePruning pruning_named(std::string_view name) {
    if (name == "none") {
      return ChancePruning::kNone;
    }
    return name == "star1" ? ChancePruning::kStar1 : ChancePruning::kStar2;
  }
};

}  // namespace ludolab
