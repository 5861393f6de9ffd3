#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>

#include "ludolab/core/any_game.hpp"
#include "ludolab/search/games/othello/last_moves.hpp"
#include "ludolab/search/limits.hpp"
#include "ludolab/search/move_picker.hpp"

// Move ordering for the Othello endgame solver. Nothing here changes an exact score.

namespace ludolab::othello {

/// Evaluations are in sixteenths of a disc.
inline constexpr int kDisc = 16;
inline constexpr double kDiscsPerLogOdds = 10;

/// The board after a move on `cell`.
struct Child : Board {
  int cell;
};

/// Indexes children in reverse, so that a MovePicker breaks ties in favour of the first.
using ChildIndex = std::uint8_t;

/// The boards after all of a position's moves. They are made before any is searched, so that their
/// table entries can be prefetched.
class Children {
 public:
  explicit Children(const Board& parent) {
    for_each_bit(parent.legal, [&](int cell) {
      storage_.all[size_++] = {parent.after(cell), cell};
    });
  }

  /// Fills in each child's legal moves.
  void find_replies() {
    for (Child& child : all()) {
      child.legal = child.with_legal_moves().legal;
    }
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::span<Child> all() { return {storage_.all.data(), size_}; }
  [[nodiscard]] std::span<const ChildIndex> indexes() const { return {kIndexes.data(), size_}; }
  const Child& operator[](ChildIndex index) const { return storage_.all[kIndexes[index]]; }

  [[nodiscard]] std::optional<AnyMove> index_of(int cell) const {
    for (std::size_t place = 0; cell >= 0 && place < size_; ++place) {
      if (storage_.all[place].cell == cell) {
        return encode(kIndexes[place]);
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr auto kIndexes = [] {
    std::array<ChildIndex, 64> indexes{};
    std::iota(indexes.rbegin(), indexes.rend(), 0);
    return indexes;
  }();

  /// A union, so that the unused children are not initialised.
  union Storage {
    Storage() {}  // NOLINT(modernize-use-equals-default): that would be a deleted function
    std::array<Child, 64> all;
  };

  Storage storage_;
  std::size_t size_ = 0;
};

/// The fastest-first heuristic: the fewer replies a move leaves, the sooner it is refuted or
/// proven.
inline int mobility_cost(const Child& child) {
  return 2 * kDisc * (std::popcount(child.legal) + std::popcount(child.legal & kCorners)) -
         12 * static_cast<int>((kCorners >> child.cell) & 1);
}

/// A shallow alpha-beta search over the static evaluation.
class ShallowSearch {
 public:
  ShallowSearch(AnyEvaluator& evaluator, Budget& budget, Stack<RankedMove>& ranks)
      : evaluator_(evaluator), budget_(budget), ranks_(ranks) {}

  /// The mover's expected final lead.
  int static_eval(const Board& board) {
    const AnyState state = AnyState::holding(Othello::State{board});
    evaluator_.reset(state);
    const double discs = kDiscsPerLogOdds * log_odds(evaluator_.value(state), 0, 2);
    return static_cast<int>(kDisc * std::clamp<double>(discs, -kMaxDiscLead, kMaxDiscLead));
  }

  int search(const Board& board, int depth, int alpha, int beta) {
    budget_.spend(1);
    if (board.legal == 0) {
      const Board passed = board.after_pass().with_legal_moves();
      return passed.legal == 0 ? kDisc * final_score(board.own, board.enemy)
                               : -search(passed, depth, -beta, -alpha);
    }
    if (depth == 0) {
      return static_eval(board);
    }
    Children children(board);
    children.find_replies();
    const auto rank = [&](ChildIndex index) {
      return -(depth > 2 ? static_eval(children[index]) : mobility_cost(children[index]));
    };
    MovePicker picker(children.indexes(), std::nullopt, rank, SIZE_MAX, ranks_);
    int best = -kDisc * kMaxDiscLead;
    for (std::size_t index = 0; index < children.size() && best < beta; ++index) {
      best = std::max(
          best, -search(children[picker.pick(index)], depth - 1, -beta, -std::max(alpha, best)));
    }
    return best;
  }

 private:
  AnyEvaluator& evaluator_;
  Budget& budget_;
  Stack<RankedMove>& ranks_;
};

}  // namespace ludolab::othello
