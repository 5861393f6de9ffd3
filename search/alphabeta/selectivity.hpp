#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "ludolab/core/options.hpp"
#include "ludolab/search/alphabeta/history_tables.hpp"
#include "ludolab/search/alphabeta/node.hpp"

namespace ludolab {

/// The pruning, reductions and extensions that trade exactness for depth. All are off by default.
/// Margins are in log-odds.
struct Selectivity {
  double lmr = 0;
  double lmr_base = 0;
  double lmr_cut = 0;
  double lmr_history = 0;
  double lmr_root = 0;
  int null_move = 0;
  double futility = 0;
  int futility_depth = 0;
  int late_moves = 0;
  double exchange = 0;
  double singular = 0;
  double probcut = 0;
  double mpc = 0;
  double mpc_growth = 0;
  double mpc_static = 0;
  int solve = 0;
  int solve_early = 0;
  std::size_t leaf_width = SIZE_MAX;
  bool retreats = true;
  bool checks = false;
  bool deeper = false;

  static constexpr int kProbCutDepth = 3;
  static constexpr int kSingularDepth = 5;

  static std::vector<Option> options();
  static Selectivity from(const Options& options);

  /// Whether nodes need their static evaluation.
  [[nodiscard]] bool evaluates_nodes() const {
    return null_move > 0 || futility > 0 || probcut > 0 || mpc > 0 || late_moves > 0;
  }
  /// Whether a node's moves may be pruned, reduced or extended.
  [[nodiscard]] bool selects_moves() const {
    return lmr > 0 || futility > 0 || late_moves > 0 || exchange > 0 || singular > 0 || !retreats ||
           checks;
  }

  /// Late move reductions: the plies to take off the depth of the quiet move at `index`.
  [[nodiscard]] int reduction(const Node& node, std::size_t index, int history) const {
    const double plies = lmr * logarithm(node.level.depth) * logarithm(index + 1) +
                         (node.is_pv() ? 0 : lmr_base) + (node.level.expects_cutoff ? lmr_cut : 0) -
                         lmr_history * history / HistoryScore::kMax;
    return std::max(static_cast<int>(node.level.ply == 0 ? plies * lmr_root : plies), 0);
  }

  /// Late move pruning: whether no quiet move from `index` on is worth a search.
  [[nodiscard]] bool is_too_late(const Node& node, std::size_t index) const {
    const int depth = node.level.depth;
    return late_moves > 0 &&
           static_cast<int>(index) >= (late_moves + depth * depth) / (node.improving ? 1 : 2);
  }

  [[nodiscard]] int depth_after_null_move(int depth) const {
    return std::max(depth - 1 - null_move - depth / 4, 0);
  }

  /// The depth of ProbCut's shallow search: about half, and of the same parity.
  static int probcut_depth(int depth) { return depth / 4 * 2 + depth % 2; }

  /// Multi-ProbCut's margin for predicting a search of `depth` by one of `shallow`. Each further
  /// ply is taken to add less variance than the one before, and more so later in the game.
  [[nodiscard]] double mpc_margin(int depth, int shallow, double progress) const {
    return mpc * (1 + mpc_growth * progress) *
           std::sqrt(logarithm(depth + 2) - logarithm(shallow + 2));
  }

 private:
  static double logarithm(std::size_t number) {
    static const auto table = [] {
      std::array<double, 128> logarithms{};
      for (std::size_t index = 1; index < logarithms.size(); ++index) {
        logarithms[index] = std::log(index);
      }
      return logarithms;
    }();
    return table[std::min(number, table.size() - 1)];
  }
};

/// An option for a number of moves, or `all`.
Option width_option(std::string name, std::string help);
std::size_t width_from(const Options& options, std::string_view name);

}  // namespace ludolab
