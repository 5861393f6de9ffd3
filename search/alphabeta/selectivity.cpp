#include "ludolab/search/alphabeta/selectivity.hpp"

#include <utility>

namespace ludolab {

Option width_option(std::string name, std::string help) {
  return Option::integer(std::move(name), {1, 10'000}, {}, std::move(help))
      .or_word("all")
      .with_default("all");
}

std::size_t width_from(const Options& options, std::string_view name) {
  return options.text(name) == "all" ? SIZE_MAX : options.integer(name);
}

std::vector<Option> Selectivity::options() {
  return {
      Option::real("lmr", {0, 4}, 0, "late move reductions of lmr * ln(depth) * ln(rank) plies"),
      Option::integer("null_move", {0, 8}, 0, "the reduction for null-move pruning; 0 is off"),
      Option::real("futility", {0, 100}, 0,
                   "futility pruning margin, in log-odds per ply; 0 is off"),
      Option::real("probcut", {0, 100}, 0, "ProbCut margin, in log-odds; 0 is off"),
      width_option("leaf_width", "moves to try at the last decision of a line"),
      Option::flag("retreats", true, "also search moves that lose ground in a race"),
      Option::flag("checks", false, "extend the search by a ply after a check"),
      Option::flag("deeper", false, "reuse the scores of deeper searches")};
}

Selectivity Selectivity::from(const Options& options) {
  return {.lmr = options.real("lmr"),
          .null_move = static_cast<int>(options.integer("null_move")),
          .futility = options.real("futility"),
          .probcut = options.real("probcut"),
          .leaf_width = width_from(options, "leaf_width"),
          .retreats = options.flag("retreats"),
          .checks = options.flag("checks"),
          .deeper = options.flag("deeper")};
}

}  // namespace ludolab
