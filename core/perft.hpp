#pragma once

#include <cstdint>

#include "ludolab/core/game.hpp"
#include "ludolab/core/stack.hpp"

namespace ludolab {

/// Whether perft bulk-counts the moves of the last ply, or plays each of them.
enum class LastPly { kCounted, kPlayed };

/// Counts the sequences of exactly `depth` plies. A game that ends earlier counts 0.
template <Game G>
class Perft {
 public:
  static std::uint64_t count(const G& game, const StateOf<G>& state, int depth, LastPly last) {
    if (depth == 0) {
      return 1;
    }
    Perft perft(game, depth);
    if (last == LastPly::kPlayed) {
      return perft.walk<LastPly::kPlayed>(state, depth);
    }
    if constexpr (HasPerft<G>) {
      return game.perft(state, depth);
    } else {
      return depth == 1 ? perft.moves_.count(state)
                        : perft.walk<LastPly::kCounted>(state, depth - 1);
    }
  }

 private:
  Perft(const G& game, int depth) : game_(game), moves_(game, depth) {}

  template <LastPly kLast>
  std::uint64_t walk(const StateOf<G>& state, int plies_to_play) {
    std::uint64_t nodes = 0;
    const auto moves = moves_.legal(state);
    if (plies_to_play > 1) {
      for (const MoveOf<G> move : moves) {
        nodes += walk<kLast>(after(game_, state, move), plies_to_play - 1);
      }
      return nodes;
    }
    for (const MoveOf<G> move : moves) {
      const StateOf<G> leaf = after(game_, state, move);
      if constexpr (kLast == LastPly::kCounted) {
        nodes += moves_.count(leaf);
      } else {
        // Without this, the compiler would drop the very work that is being timed.
        asm volatile("" : : "r"(&leaf) : "memory");
        ++nodes;
      }
    }
    return nodes;
  }

  const G& game_;
  MoveStack<G> moves_;
};

}  // namespace ludolab
