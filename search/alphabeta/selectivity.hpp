#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "ludolab/core/options.hpp"

namespace ludolab {

/// The pruning, reductions and extensions that trade exactness for depth. All are off by default.
/// Margins are in log-odds.
struct Selectivity {
  double lmr = 0;
  int null_move = 0;
  double futility = 0;
  double probcut = 0;
  std::size_t leaf_width = SIZE_MAX;
  bool retreats = true;
  bool checks = false;
  bool deeper = false;

  /// Further from the horizon, a position's evaluation says too little about its score.
  static constexpr int kFutilityDepth = 4;
  static constexpr int kProbCutDepth = 3;

  static std::vector<Option> options();
  static Selectivity from(const Options& options);

  /// Whether a node may be cut off before any of its moves is searched.
  [[nodiscard]] bool prunes_nodes() const { return null_move > 0 || futility > 0 || probcut > 0; }
  /// Whether a node's moves may be pruned, reduced or extended.
  [[nodiscard]] bool prunes_or_extends_moves() const {
    return lmr > 0 || futility > 0 || !retreats || checks;
  }

  /// Late move reductions: the plies to take off the depth of the quiet move at `index`.
  [[nodiscard]] int reduction(int depth, std::size_t index) const {
    const double plies = lmr * logarithm(depth) * logarithm(index + 1);
    return std::clamp(static_cast<int>(plies), 0, std::max(depth - 2, 0));
  }

  [[nodiscard]] int depth_after_null_move(int depth) const {
    return std::max(depth - 1 - null_move - depth / 4, 0);
  }

  /// The depth of ProbCut's shallow search: about half, and of the same parity.
  static int probcut_depth(int depth) { return depth / 4 * 2 + depth % 2; }

 private:
  static double logarithm(std::size_t number) {
    static const auto table = [] {
      std::array<double, 64> logarithms{};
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
