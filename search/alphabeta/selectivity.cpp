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
      Option::real("lmr_base", {0, 4}, 0,
                   "with lmr, further plies outside the principal variation"),
      Option::real("lmr_cut", {0, 4}, 0, "with lmr, further plies where a cutoff is expected"),
      Option::real("lmr_history", {0, 16}, 0, "with lmr, plies less for a full history score"),
      Option::real("lmr_root", {0, 1}, 0,
                   "with lmr, the share of a reduction that a root move gets"),
      Option::integer("null_move", {0, 8}, 0, "the reduction for null-move pruning; 0 is off"),
      Option::real("futility", {0, 100}, 0,
                   "futility pruning margin, in log-odds per ply; 0 is off"),
      Option::integer("futility_depth", {1, 20}, 4,
                      "with futility, the most plies from the horizon"),
      Option::integer("late_moves", {0, 1000}, 0,
                      "late move pruning after this many moves plus depth squared; 0 is off"),
      Option::real("exchange", {0, 1000}, 0,
                   "static exchange pruning margin per ply, where a soldier is 100; 0 is off"),
      Option::real("singular", {0, 100}, 0,
                   "singular extension margin, in log-odds per ply; 0 is off"),
      Option::real("probcut", {0, 100}, 0, "ProbCut margin, in log-odds; 0 is off"),
      Option::real("mpc", {0, 100}, 0, "Multi-ProbCut margin at the start, in log-odds; 0 is off"),
      Option::real("mpc_growth", {0, 100}, 0, "with mpc, the share that it grows by to the end"),
      Option::real("mpc_static", {0, 100}, 1, "with mpc, its factor for a cut without a search"),
      Option::integer("solve", {0, 60}, 0, "the most moves left for the exact solver; 0 is off"),
      Option::integer("solve_early", {0, 60}, 0, "with solve, the plies that a search may lack"),
      width_option("leaf_width", "moves to try at the last decision of a line"),
      Option::flag("retreats", true, "also search moves that lose ground in a race"),
      Option::flag("checks", false, "extend the search by a ply after a check"),
      Option::flag("deeper", false, "reuse the scores of deeper searches")};
}

Selectivity Selectivity::from(const Options& options) {
  const auto whole = [&](std::string_view name) { return static_cast<int>(options.integer(name)); };
  return {.lmr = options.real("lmr"),
          .lmr_base = options.real("lmr_base"),
          .lmr_cut = options.real("lmr_cut"),
          .lmr_history = options.real("lmr_history"),
          .lmr_root = options.real("lmr_root"),
          .null_move = whole("null_move"),
          .futility = options.real("futility"),
          .futility_depth = whole("futility_depth"),
          .late_moves = whole("late_moves"),
          .exchange = options.real("exchange"),
          .singular = options.real("singular"),
          .probcut = options.real("probcut"),
          .mpc = options.real("mpc"),
          .mpc_growth = options.real("mpc_growth"),
          .mpc_static = options.real("mpc_static"),
          .solve = whole("solve"),
          .solve_early = whole("solve_early"),
          .leaf_width = width_from(options, "leaf_width"),
          .retreats = options.flag("retreats"),
          .checks = options.flag("checks"),
          .deeper = options.flag("deeper")};
}

}  // namespace ludolab
