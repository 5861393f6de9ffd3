#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "ludolab/core/games/race/jump_graph.hpp"
#include "ludolab/core/games/race/move.hpp"
#include "ludolab/util/random.hpp"

namespace ludolab::race {

/// Samples a uniformly random pseudo-legal move on a ParityBoard by adaptive rejection sampling,
/// which flood-fills the chains of about two pieces.
///
/// The steps are known from the start. A piece that may jump has candidates, which stand for the
/// cells where it might land. When one of them fails, the flood fill has found the piece's true
/// moves, and these replace its candidates. Every draw is thus from a set that holds each move
/// exactly once.
template <Jump kJump>
class ChainSampler {
  static_assert(kJump == Jump::kSymmetric || kJump == Jump::kLong);

 public:
  /// Returns a pass if `own` has no move.
  [[gnu::noinline, gnu::flatten]] static Move sample(const ParityBoard& board, ParitySet own,
                                                     const Obstacles& obstacles, Random& random) {
    Groups groups;  // apart from the sampler, whose other members can then stay in registers
    return ChainSampler(board, own, obstacles, groups).draw(random);
  }

 private:
  /// Pieces whose chains are not known yet.
  struct Pool {
    ParitySet pieces;
    ParitySet ends;      ///< a superset of the cells where they can land
    int candidates = 0;  ///< for each piece
    int size = pieces.count();

    [[nodiscard]] int total() const { return size * candidates; }
  };

  struct Candidate {
    int from = 0;
    int to = 0;      ///< equals `from` if the piece has fewer ends than its pool has candidates
    ParitySet ends;  ///< a superset of where its chains end, without its steps
  };

  /// The steps in one direction, or the chains of one piece.
  struct Group {
    ParityBoard::Lanes ends;
    int first;  ///< the known moves before this group
    int from;
    int step;  ///< from a move's first cell to its last, or 0 for chains
  };

  using Groups = std::array<Group, 2 * ParityBoard::kAxes.size() + kMaxPieces>;

  ChainSampler(const ParityBoard& board, ParitySet own, const Obstacles& obstacles, Groups& groups)
      : board_(board), obstacles_(obstacles), groups_(groups) {
    // Any of `own` may be the piece that has left its cell, so they count as open cells too.
    const JumpGraph<kJump> graph(board,
                                 {obstacles.pieces, obstacles.jumpable, obstacles.open | own});
    // Every jump can be reversed, except a long one, which could also stop short.
    const ParitySet jumpers =
        own & (kJump == Jump::kLong ? graph.short_landings(obstacles.open)
                                    : graph.landings(obstacles.open, board.directions()));
    const ParitySet ends = graph.landings(obstacles.open | own, board.directions()) - own;
    ParitySet exits;
    if constexpr (kJump == Jump::kLong) {
      exits = graph.approaches_to_long_jumps();
      roaming_ = {jumpers & exits, ends, ends.count()};
    }
    const auto in_class = [&](int lane) { return std::popcount((ends - exits).word(lane)); };
    confined_ = {jumpers - exits, ends - exits,
                 std::max({in_class(0), in_class(1), in_class(2), in_class(3)})};
    ParityBoard::for_each_axis(board.directions(), [&](auto axis) {
      const int step = board.axis(axis).step;
      add(ParitySet(board.step<axis, true>(own.words())) & obstacles.open, 0, step);
      add(ParitySet(board.step<axis, false>(own.words())) & obstacles.open, 0, -step);
    });
  }

  [[nodiscard]] Move draw(Random& random) {
    // The larger pool's next piece is picked early, while the processor waits for a flood fill.
    Pool& larger = kJump == Jump::kLong ? roaming_ : confined_;
    for (int next = pick(larger, random); known_ + confined_.total() + roaming_.total() > 0;) {
      const int index = random.below(known_ + confined_.total() + roaming_.total());
      if (index < known_) {
        return known_move(index);
      }
      Candidate candidate;
      if (index < known_ + larger.total()) {
        candidate = take(larger, kJump != Jump::kLong, next, random);
        next = pick(larger, random);
      } else {
        candidate = take(confined_, true, pick(confined_, random), random);
      }
      const auto [from, to, ends] = candidate;
      const ParitySet goal = board_.single(to) & ends;
      const ParitySet reached =
          JumpGraph<kJump>::chains(board_, board_.single(from), obstacles_, goal);
      if (reached.meets(goal)) {
        return move_of(from, to);
      }
      add(reached & ends, from, 0);
    }
    return kPass;
  }

  [[nodiscard]] int pick(const Pool& pool, Random& random) const {
    return pool.size > 0 ? board_.cell_of(pool.pieces.nth(random.below(pool.size))) : 0;
  }

  /// Takes a piece out of its pool, and draws one of its candidates.
  [[nodiscard]] Candidate take(Pool& pool, bool is_confined, int from, Random& random) const {
    const ParitySet origin = board_.single(from);
    pool.pieces -= origin;
    --pool.size;
    const ParitySet own_class(ParityBoard::Lanes(origin.words() != 0));
    const ParitySet ends =
        (is_confined ? pool.ends & own_class : pool.ends) - board_.neighbours(from);
    const int rank = random.below(pool.candidates);
    return {from, rank < ends.count() ? board_.cell_of(ends.nth(rank)) : from, ends};
  }

  void add(ParitySet ends, int from, int step) {
    groups_[size_++] = {ends.words(), known_, from, step};
    known_ += ends.count();
  }

  [[nodiscard]] Move known_move(int index) const {
    const auto later = std::count_if(groups_.begin(), groups_.begin() + size_,
                                     [&](const Group& group) { return group.first > index; });
    const Group& group = groups_[size_ - 1 - later];
    const int to = board_.cell_of(ParitySet(group.ends).nth(index - group.first));
    return move_of(group.step != 0 ? to - group.step : group.from, to);
  }

  const ParityBoard& board_;
  const Obstacles& obstacles_;
  Pool confined_;  ///< the pieces that cannot leave their parity classes
  Pool roaming_;   ///< the others
  int size_ = 0;
  int known_ = 0;  ///< the moves in `groups_`
  Groups& groups_;
};

}  // namespace ludolab::race
