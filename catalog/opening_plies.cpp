#include "ludolab/catalog/opening_plies.hpp"

#include "ludolab/core/playout.hpp"

namespace ludolab {
namespace {

bool may_end_within(const AnyGame& game, int plies) {
  constexpr int kTries = 50;
  RandomPlay play(game);
  Random random(0);
  for (int tried = 0; tried < kTries; ++tried) {
    AnyState state = game.start();
    play.play_out(state, random, plies);
    if (game.to_move(state) == kNobody) {
      return true;
    }
  }
  return false;
}

}  // namespace

int opening_plies_within(const AnyGame& game, int plies) {
  while (plies > 0 && may_end_within(game, plies)) {
    plies /= 2;
  }
  return plies;
}

int opening_plies_for_variety(const AnyGame& game) {
  constexpr double kOpenings = 100'000;
  constexpr int kMostPlies = 12;
  Random random(0);
  AnyState state = game.start();
  int plies = 0;
  // Knuth's estimate of a tree's size, from one random path.
  for (double openings = 1;
       !game.has_chance() && game.to_move(state) != kNobody &&
       ((openings < kOpenings && plies < kMostPlies) || plies % game.seats() > 0);
       ++plies) {
    openings *= static_cast<double>(game.perft(state, 1, LastPly::kCounted));
    game.play(state, game.draw_move(state, random));
  }
  return opening_plies_within(game, plies);
}

}  // namespace ludolab
