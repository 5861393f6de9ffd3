#include <bit>
#include <utility>
#include <vector>

#include "ludolab/core/games/othello/boards.hpp"
#include "ludolab/core/games/othello/othello.hpp"

namespace ludolab::othello {
namespace {

/// A perft that queues the moves of each ply until they fill many SIMD vectors.
class BatchedPerft {
 public:
  explicit BatchedPerft(int depth) : plies_(depth - 1) {}

  std::uint64_t count(const Othello::State& state) {
    add(plies_.front(), state.own, state.enemy, state.legal);
    for (Pending& pending : plies_) {
      play(pending);
    }
    return leaves_;
  }

 private:
  static constexpr std::size_t kBatch = 256;
  static constexpr std::size_t kRoom = kBatch + 80;

  struct Pending {
    Column<kRoom> own;
    Column<kRoom> enemy;
    Column<kRoom> moves;  ///< a cell to play, and afterwards the set of replies

    std::size_t size = 0;
  };

  static bool can_pass(Discs own, Discs enemy) { return Kernel::moves(enemy, own) != 0; }

  /// Queues a position's moves. Writing more entries than most positions need is cheaper than
  /// mispredicting the end of a loop.
  static void add(Pending& pending, Discs own, Discs enemy, Discs legal) {
    constexpr std::size_t kAtOnce = 12;
    std::size_t next = pending.size;
    pending.size += legal != 0 ? std::popcount(legal) : static_cast<int>(can_pass(own, enemy));
    do {
      for (std::size_t index = 0; index < kAtOnce; index += kBoardsInAVector) {
        pending.own.store(next + index, Boards{} | own);
        pending.enemy.store(next + index, Boards{} | enemy);
      }
      for (std::size_t index = 0; index < kAtOnce; ++index, legal &= legal - 1) {
        pending.moves[next++] = std::countr_zero(legal);
      }
    } while (legal != 0);
  }

  void play(Pending& pending) {
    const std::size_t size = std::exchange(pending.size, 0);
    Column<kRoom>& legal = pending.moves;
    for (std::size_t first = 0; first < size; first += kBoardsInAVector) {
      Boards own = pending.own.load(first);
      Boards enemy = pending.enemy.load(first);
      play_by_lane(own, enemy, pending.moves.load(first));
      pending.own.store(first, own);
      pending.enemy.store(first, enemy);
    }
    for (std::size_t first = 0; first < size; first += kBoardsInAVector) {
      legal.store(first, moves_by_lane(pending.own.load(first), pending.enemy.load(first)));
    }
    if (&pending == &plies_.back()) {
      return count_leaves(pending, size);
    }
    Pending& next = *(&pending + 1);
    for (std::size_t index = 0; index < size; ++index) {
      add(next, pending.own[index], pending.enemy[index], legal[index]);
      if (next.size >= kBatch) {
        play(next);
      }
    }
  }

  void count_leaves(const Pending& last, std::size_t size) {
    std::uint64_t leaves = 0;
    Discs stuck = 0;
    for (std::size_t index = 0; index < size; ++index) {
      leaves += std::popcount(last.moves[index]);
      stuck |= last.moves[index] == 0 ? 1 : 0;
    }
    for (std::size_t index = 0; stuck != 0 && index < size; ++index) {
      leaves += last.moves[index] == 0 && can_pass(last.own[index], last.enemy[index]) ? 1 : 0;
    }
    leaves_ += leaves;
  }

  std::vector<Pending> plies_;
  std::uint64_t leaves_ = 0;
};

}  // namespace

std::uint64_t Othello::perft(const State& state, int depth) {
  return depth == 1 ? count_moves(state) : BatchedPerft(depth).count(state);
}

}  // namespace ludolab::othello
