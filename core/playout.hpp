#pragma once

#include <cstddef>
#include <span>

#include "ludolab/core/game.hpp"
#include "ludolab/core/stack.hpp"
#include "ludolab/util/random.hpp"

namespace ludolab {

/// Random play in some games never ends, so even a full playout stops here.
inline constexpr int kMaxPlayoutPlies = 10'000;

/// Samples one of a state's `moves`: uniformly for a seat, and by weight for chance.
template <Game G>
MoveOf<G> draw_among(const G& game, const StateOf<G>& state, std::span<const MoveOf<G>> moves,
                     Random& random) {
  if (!has_chance(game) || game.to_move(state) != kChance) {
    return moves[random.below(moves.size())];
  }
  int total = 0;
  for (const MoveOf<G> outcome : moves) {
    total += chance_weight(game, state, outcome);
  }
  auto remaining = static_cast<int>(random.below(total));
  std::size_t index = 0;
  while ((remaining -= chance_weight(game, state, moves[index])) >= 0) {
    ++index;
  }
  return moves[index];
}

/// Samples random moves and runs playouts, with the game's own sampler if it has one.
template <Game G>
class RandomPlay {
 public:
  explicit RandomPlay(const G& game) : game_(game), moves_(game) {}

  /// The game must not be over.
  MoveOf<G> draw(const StateOf<G>& state, Random& random) {
    if constexpr (DrawsMoves<G>) {
      return game_.draw_move(state, random);
    } else {
      return draw_among(game_, state, moves_.legal(state), random);
    }
  }

  /// Plays random moves until the game is over or `max_plies` are played, and returns their number.
  [[gnu::flatten, gnu::noinline]] int play_out(StateOf<G>& state, Random& random,
                                               int max_plies = kMaxPlayoutPlies) {
    int plies = 0;
    for (; plies < max_plies && game_.to_move(state) != kNobody; ++plies) {
      game_.play(state, draw(state, random));
    }
    return plies;
  }

  /// Runs a playout from each state, as a batch if the game can, and returns the total plies.
  std::uint64_t play_out(std::span<StateOf<G>> states, Random& random,
                         int max_plies = kMaxPlayoutPlies) {
    if constexpr (PlaysOutTogether<G>) {
      if (states.size() >= kFewestTogether && max_plies == kMaxPlayoutPlies) {
        return game_.play_out_together(states, random);
      }
    }
    std::uint64_t plies = 0;
    for (StateOf<G>& state : states) {
      plies += play_out(state, random, max_plies);
    }
    return plies;
  }

 private:
  static constexpr std::size_t kFewestTogether = 4;

  const G& game_;
  MoveStack<G> moves_;
};

}  // namespace ludolab
