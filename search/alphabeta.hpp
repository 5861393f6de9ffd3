#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "ludolab/search/deepening.hpp"
#include "ludolab/search/maxn_tree.hpp"
#include "ludolab/search/minimax_tree.hpp"

namespace ludolab {

template <Game G, Evaluator<G> E>
class AlphaBeta {
 public:
  static SearchInfo info() {
    SearchInfo info{.name = "alphabeta",
                    .summary = "principal-variation search with iterative deepening",
                    .options = deepening_options(),
                    .handles_chance = false};
    info.options.push_back(Option::choice("model", {"paranoid", "maxn", "race"}, "paranoid",
                                          "what the other seats are expected to do"));
    return info;
  }

  AlphaBeta(const G& game, E& evaluator, const Options& options) {
    const std::string& model = options.text("model");
    const std::size_t width = width_from(options);
    if (model == "paranoid") {
      minimax_.emplace(game, evaluator,
                       MinimaxSettings{.width = width, .megabytes = megabytes_from(options)});
    } else {
      maxn_.emplace(game, evaluator, MaxnSettings{width, model == "race"});
    }
  }

  void reset() {
    if (minimax_) {
      minimax_->reset();
    }
  }

  Choice<MoveOf<G>> choose(const Turn<G>& turn) {
    return minimax_ ? minimax_->choose(turn) : maxn_->choose(turn);
  }

 private:
  std::optional<IterativeDeepening<G, E, MinimaxTree<G, E>>> minimax_;
  std::optional<IterativeDeepening<G, E, MaxnTree<G, E>>> maxn_;
};

}  // namespace ludolab
