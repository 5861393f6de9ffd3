#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "ludolab/core/error.hpp"
#include "ludolab/search/deepening.hpp"
#include "ludolab/search/maxn_tree.hpp"
#include "ludolab/search/minimax_team.hpp"

namespace ludolab {

template <Game G, Evaluator<G> E>
class AlphaBeta {
 public:
  static SearchInfo info() {
    return {.name = "alphabeta",
            .summary = "principal-variation search with iterative deepening",
            .options = {depth_option(), nodes_option(), time_option(),
                        Option::integer("hash", {0, 65536}, 16, "megabytes of transposition table"),
                        threads_option(),
                        Option::choice("model", {"paranoid", "brs", "maxn", "race"}, "paranoid",
                                       "what the other seats are expected to do"),
                        Option::integer("width", {1, 10'000}, {},
                                        "moves of a position to search deeper")
                            .or_word("all")
                            .with_default("all"),
                        Option::real("rivalry", {0, 1}, 1,
                                     "how much the others' progress counts against one's own"),
                        Option::flag("quiescence", true, "follow captures past the depth"),
                        Option::real("restless", {0, 10}, 0,
                                     "log-odds that each return to a layout costs")},
            .handles_chance = false};
  }

  AlphaBeta(const G& game, E& evaluator, const Options& options,
            ChancePruning pruning = ChancePruning::kNone) {
    const std::string& model = options.text("model");
    if (has_chance(game) && model != "paranoid") {
      throw InputError("model=" + model + " does not suit a game with chance; paranoid does");
    }
    const std::size_t width = options.text("width") == "all" ? SIZE_MAX : options.integer("width");

    if (model == "maxn" || model == "race") {
      maxn_.emplace(game, evaluator, options.real("restless"),
                    MaxnSettings{width, model == "race"});
    } else {
      minimax_.emplace(game, evaluator, options,
                       MinimaxSettings{.width = width,
                                       .pruning = pruning,
                                       .quiescence = options.flag("quiescence"),
                                       .best_reply = model == "brs",
                                       .rivalry = options.real("rivalry")});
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
  std::optional<MinimaxTeam<G, E>> minimax_;
  std::optional<IterativeDeepening<G, E, MaxnTree<G, E>>> maxn_;
};

}  // namespace ludolab
