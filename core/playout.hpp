#pragma once

#include <cstddef>
#include <span>

#include "ludolab/core/game.hpp"
#include "ludolab/core/random.hpp"
#include "ludolab/core/stack.hpp"

namespace ludolab {

/// Random play in some games never ends, so even a full playout stops here.
inline constexpr int kMaxPlayoutPlies = 10'000;

/// Draws random moves: evenly for a seat, by weight for chance.
template <Game G>
class RandomPlay {
 public:
  explicit RandomPlay(const G& game) : game_(game), moves_(game) {}

  /// The game must not be over.
  MoveOf<G> draw(const StateOf<G>& state, Random& random) {
    if constexpr (DrawsMoves<G>) {
      return game_.draw_move(state, random);
    } else {
      const auto moves = moves_.legal(state);
      if constexpr (HasChance<G>) {
        if (game_.to_move(state) == kChance) {
          return draw_by_weight(state, moves, random);
        }
      }
      return moves[random.below(moves.size())];
    }
  }

  /// Plays on until the game is over or `max_plies` are played, and returns how many were.
  int play_out(StateOf<G>& state, Random& random, int max_plies = kMaxPlayoutPlies) {
    int plies = 0;
    for (; plies < max_plies && game_.to_move(state) != kNobody; ++plies) {
      game_.play(state, draw(state, random));
    }
    return plies;
  }

 private:
  MoveOf<G> draw_by_weight(const StateOf<G>& state, std::span<const MoveOf<G>> outcomes,
                           Random& random) const {
    int total = 0;
    for (const MoveOf<G> outcome : outcomes) {
      total += game_.chance_weight(state, outcome);
    }
    auto ticket = static_cast<int>(random.below(total));
    std::size_t index = 0;
    while ((ticket -= game_.chance_weight(state, outcomes[index])) >= 0) {
      ++index;
    }
    return outcomes[index];
  }

  const G& game_;
  MoveStack<G> moves_;
};

}  // namespace ludolab
