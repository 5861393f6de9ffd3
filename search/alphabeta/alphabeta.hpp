#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <stop_token>
#include <string>

#include "ludolab/search/alphabeta/iterative_deepening.hpp"
#include "ludolab/search/alphabeta/maxn_tree.hpp"
#include "ludolab/search/alphabeta/parallel_minimax.hpp"
#include "ludolab/search/alphabeta/selectivity.hpp"
#include "ludolab/search/time_manager.hpp"
#include "ludolab/search/unused_options.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab {

template <Game G, Evaluator<G> E>
class AlphaBeta {
 public:
  static SearchInfo info() {
    SearchInfo info{
        .name = "alphabeta",
        .summary = "principal-variation search with iterative deepening",
        .options = {depth_option(), nodes_option(), time_option(),
                    Option::integer("hash", {0, 65536}, 16, "megabytes of transposition table"),
                    threads_option(),
                    Option::choice("model", {"paranoid", "brs", "maxn", "race"}, "paranoid",
                                   "what the other seats are expected to do"),
                    width_option("width", "moves of a position to search deeper"),
                    Option::real("rivalry", {0, 1}, 1,
                                 "how much the others' progress counts against one's own"),
                    Option::flag("quiescence", true, "follow captures past the depth"),
                    Option::real("restless", {0, 10}, 0,
                                 "log-odds that each return to a layout costs"),
                    Option::flag("pace", true, "on a clock, take longer over unsettled moves"),
                    Option::flag("history", false,
                                 "order quiet moves by how often they have cut off"),
                    Option::real("aspiration", {0, 100}, 0,
                                 "log-odds round the last score to look first; 0 is off")},
        .handles_chance = false,
        .unused_options = unused_minimax_options};
    std::ranges::copy(Selectivity::options(), std::back_inserter(info.options));
    return info;
  }

  AlphaBeta(const G& game, E& evaluator, const Options& options,
            ChancePruning pruning = ChancePruning::kNone)
      : paces_(options.flag("pace")) {
    const std::string& model = options.text("model");
    if (has_chance(game) && model != "paranoid") {
      throw InputError("model=" + model + " does not suit a game with chance; paranoid does");
    }
    const std::size_t width = width_from(options, "width");

    if (model == "maxn" || model == "race") {
      maxn_.emplace(game, evaluator, RootSettings{options.real("restless")},
                    MaxnSettings{width, model == "race"});
    } else {
      minimax_.emplace(game, evaluator, options,
                       MinimaxSettings{.width = width,
                                       .pruning = pruning,
                                       .quiescence = options.flag("quiescence"),
                                       .best_reply = model == "brs",
                                       .rivalry = options.real("rivalry"),
                                       .history = options.flag("history"),
                                       .selectivity = Selectivity::from(options)});
    }
  }

  void reset() {
    if (minimax_) {
      minimax_->reset();
    }
  }

  void reserve_memory() {
    if (minimax_) {
      minimax_->reserve_memory();
    }
  }

  Choice<MoveOf<G>> choose(const Turn<G>& turn) {
    return paces_ && !turn.limits.clocks.empty() ? choose_at_a_pace(turn) : search(turn);
  }

 private:
  Choice<MoveOf<G>> search(const Turn<G>& turn) {
    return minimax_ ? minimax_->choose(turn) : maxn_->choose(turn);
  }

  Choice<MoveOf<G>> choose_at_a_pace(const Turn<G>& turn) {
    const auto began = std::chrono::steady_clock::now();
    TimeManager pace(turn.limits);
    std::stop_source enough;
    const std::stop_callback forward(turn.stop, [&] { enough.request_stop(); });
    Turn<G> paced = turn;
    paced.limits = pace.limits();
    paced.stop = enough.get_token();
    paced.progress = [&](const Choice<MoveOf<G>>& so_far) {
      if (turn.progress) {
        turn.progress(so_far);
      }
      if (pace.is_enough(encode(so_far.move), so_far.score.value_or(0),
                         std::chrono::steady_clock::now() - began)) {
        enough.request_stop();
      }
    };
    return search(paced);
  }

  bool paces_;
  std::optional<ParallelMinimax<G, E>> minimax_;
  std::optional<IterativeDeepening<G, E, MaxnTree<G, E>>> maxn_;
};

}  // namespace ludolab
