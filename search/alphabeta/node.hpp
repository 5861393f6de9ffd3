#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "ludolab/core/move_code.hpp"
#include "ludolab/search/limits.hpp"
#include "ludolab/search/score.hpp"

namespace ludolab {

/// Chance nodes can follow each other without end, so the position is evaluated after this many in
/// a row.
inline constexpr int kMaxChanceRun = 4;

/// The most plies of a line to the greatest depth.
constexpr std::size_t most_plies(bool has_chance) {
  return std::size_t{kMaxDepth + 1} * (has_chance ? kMaxChanceRun + 1 : 1);
}

/// Where a node lies in the tree.
struct Level {
  int depth = 0;  ///< decisions left; negative in a quiescence search
  int ply = 0;
  std::int16_t chance_run = 0;
  bool expects_cutoff = false;  ///< Knuth and Moore's cut node

  [[nodiscard]] bool is_horizon(Seat mover) const {
    return depth <= 0 || (mover == kChance && chance_run == kMaxChanceRun);
  }
  [[nodiscard]] Level after_decision(bool child_expects_cutoff = false) const {
    return {depth - 1, ply + 1, 0, child_expects_cutoff};
  }
  [[nodiscard]] Level after_chance() const {
    return {depth, ply + 1, static_cast<std::int16_t>(chance_run + 1)};
  }
  [[nodiscard]] Level with_depth(int other) const {
    return {other, ply, chance_run, expects_cutoff};
  }
};

/// A position in which a seat chooses, and what the search knows of it. Its scores are from the
/// mover's view.
struct Node {
  static constexpr Score kNoEval = -kInfinity;

  Window window;
  Level level;
  int sign = 1;  ///< 1 if the mover is the searching seat, and else -1
  std::optional<AnyMove> tt_move;
  std::size_t max_moves = SIZE_MAX;
  bool has_searched_tt_move = false;  ///< and `floor` is its score
  Score floor = -kInfinity;           ///< the stand-pat score, which the mover gets without moving

  // The rest is for selective search.
  bool is_selective = false;  ///< its moves may be pruned, reduced or extended
  bool in_check = false;
  bool improving = false;  ///< its evaluation is higher than two plies before
  bool skips_tt_move = false;
  int tt_move_extension = 0;
  Score eval = kNoEval;

  [[nodiscard]] bool is_pv() const { return window.beta > window.alpha + 1; }
};

/// A node's score from the mover's view, and the move that gets it, if any was searched.
template <class Move>
struct Best {
  Score score;
  std::optional<Move> move;
};

}  // namespace ludolab
