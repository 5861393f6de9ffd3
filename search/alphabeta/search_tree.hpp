#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/search/score.hpp"
#include "ludolab/search/search.hpp"

namespace ludolab {

/// The interface through which iterative deepening searches one root move to a fixed depth. It is
/// aligned so that the trees of two threads share no cache line.
class alignas(128) SearchTree {
 public:
  virtual ~SearchTree() = default;

  /// Forgets what it has learnt in earlier games.
  virtual void begin_game() {}
  /// Prepares for a new root. The budget must last until the next call.
  virtual void begin(const Turn<AnyGame>& turn, Budget& budget) = 0;

  /// Says which root moves are about to be searched, and in what order.
  virtual void begin_iteration(const AnyState& /*root*/, std::span<const AnyMove> /*moves*/,
                               int /*depth*/) {}

  /// The score of a root move. It means nothing once the budget is exhausted. Unless its
  /// `index` in the order is 0, a null window or a reduced depth may be tried first.
  virtual Score root_score(const AnyState& root, AnyMove move, Window window, int depth,
                           std::size_t index) = 0;

  /// The mover's expected result after a root move that got this score.
  [[nodiscard]] virtual double expected_result(AnyMove /*move*/, Score score) const {
    return scale_.expected_result(score);
  }

  /// The principal variation that begins with a root move.
  virtual std::vector<AnyMove> variation(const AnyState& root, AnyMove move, int depth) = 0;

  /// Whether all other seats are assumed to play against the searching one.
  [[nodiscard]] virtual bool is_paranoid() const = 0;

  /// Whether a proven score tells the exact number of plies to the end.
  [[nodiscard]] virtual bool has_exact_distances() const { return true; }

  [[nodiscard]] const ScoreScale& scale() const { return scale_; }

  /// A counter that grows whenever a score rests on the evaluation or on forward pruning. If a
  /// search leaves it unchanged, its score is exact.
  [[nodiscard]] std::uint64_t estimates() const { return estimates_; }

 protected:
  ScoreScale scale_;
  Budget* budget_ = nullptr;
  std::uint64_t estimates_ = 0;
};

}  // namespace ludolab
