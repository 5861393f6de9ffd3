#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "ludolab/core/move_code.hpp"
#include "ludolab/core/stack.hpp"

namespace ludolab {

/// A move and its rank in one word, so that comparing words compares ranks.
using RankedMove = std::int64_t;

template <PlainMove Move>
RankedMove ranked(Move move, std::int32_t rank) {
  return (std::int64_t{rank} << 32) | static_cast<std::uint32_t>(encode(move));
}

template <PlainMove Move>
Move unranked(RankedMove word) {
  return decode<Move>(static_cast<AnyMove>(static_cast<std::uint32_t>(word)));
}

inline std::int32_t rank_in(RankedMove word) { return static_cast<std::int32_t>(word >> 32); }

/// Puts the best `count` moves in front, in order.
void sort_best(std::span<RankedMove> moves, std::size_t count);

/// One step of a selection sort. Neither pass has a branch that depends on the ranks.
inline void move_best_to_front(std::span<RankedMove> moves) {
  const RankedMove first = moves.front();
  RankedMove best = first;
  for (const RankedMove move : moves) {
    best = std::max(best, move);
  }
  for (RankedMove& move : moves) {
    move = move == best ? first : move;
  }
  moves.front() = best;
}

/// Returns the move if the game can tell that it is legal without generating the others.
template <Game G>
std::optional<MoveOf<G>> if_known_legal([[maybe_unused]] const G& game,
                                        [[maybe_unused]] const StateOf<G>& state,
                                        [[maybe_unused]] std::optional<AnyMove> move) {
  if constexpr (TestsMoves<G>) {
    if (move && game.is_legal(state, decode<MoveOf<G>>(*move))) {
      return decode<MoveOf<G>>(*move);
    }
  }
  return std::nullopt;
}

/// Staged move ordering. Most nodes are cut off within a move or two, so nothing is ranked until
/// the transposition table's move has failed, and nothing is sorted until a few more have.
template <PlainMove Move, class Rank>
class MovePicker {
 public:
  /// Only the first `sorted` moves, and at least the first few, are picked in the order of their
  /// ranks.
  MovePicker(std::span<const Move> moves, std::optional<AnyMove> tt_move, Rank rank,
             std::size_t sorted, Stack<RankedMove>& stack)
      : moves_(moves),
        first_(moves.empty() ? Move{} : moves.front()),
        rank_(rank),
        sorted_(sorted),
        queue_(stack.take(moves.size())) {
    // The table's move may belong to another position with the same key.
    if (tt_move && std::ranges::find(moves, decode<Move>(*tt_move)) != moves.end()) {
      first_ = decode<Move>(*tt_move);
      has_tt_move_ = true;
    }
  }

  /// Returns the move at `index` in the order. Indexes must first be asked for in sequence.
  Move pick(std::size_t index) {
    const std::size_t first_ranked = has_tt_move_ ? 1 : 0;
    if (index < first_ranked || moves_.size() == 1) {
      return first_;
    }
    const auto rest = queue_.subspan(index);
    if (index < picked_) {
      return unranked<Move>(rest.front());
    }
    picked_ = index + 1;
    if (index == first_ranked) {
      auto out = rest.begin();
      for (const Move move : moves_) {
        if (!has_tt_move_ || move != first_) {
          *out++ = ranked(move, rank_(move));
        }
      }
    }
    if (index < kPickedSingly) {
      move_best_to_front(rest);
    } else if (index == kPickedSingly && sorted_ > index) {
      sort_best(rest, sorted_ - index);
    }
    return unranked<Move>(rest.front());
  }

 private:
  static constexpr std::size_t kPickedSingly = 4;

  std::span<const Move> moves_;
  Move first_;
  bool has_tt_move_ = false;
  std::size_t picked_ = 0;
  Rank rank_;
  std::size_t sorted_;
  Stack<RankedMove>::Frame queue_;
};

}  // namespace ludolab
