#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/core/line.hpp"
#include "ludolab/core/playout.hpp"
#include "ludolab/selfplay/batch_settings.hpp"
#include "ludolab/selfplay/openings/book.hpp"
#include "ludolab/util/seen_hashes.hpp"

namespace ludolab {

/// Draws random openings that lead to different positions.
class RandomOpenings {
 public:
  /// Throws an InputError if random play ends the game within `plies`.
  RandomOpenings(const AnyGame& game, int plies, std::uint64_t seed);

  /// Returns nullopt if it finds no new position.
  std::optional<std::vector<AnyMove>> next();
  /// Repeats the same move sequences, rather than transpositions of them, so that repeated games
  /// can be detected.
  void restart();

 private:
  const AnyGame& game_;
  RandomPlay<AnyGame> play_;
  int plies_;
  std::uint64_t seed_;
  std::int64_t given_ = 0;
  SeenHashes used_;
  Line empty_line_;
  Line line_;  ///< keeps its memory from draw to draw
};

/// A run's openings, from its book or at random. They repeat once all have been used.
class Openings {
 public:
  /// Throws an InputError for a wrong book, or if an opening leaves no move before the ply cap.
  Openings(const AnyGame& game, const BatchSettings& settings);

  /// Rounds must be asked for in order, since a random opening depends on those before it.
  const Opening& of_round(std::int64_t round);

  /// Empty if the openings are random.
  [[nodiscard]] const std::vector<Opening>& book() const { return book_; }

 private:
  std::vector<Opening> book_;
  std::optional<RandomOpenings> random_;
  std::int64_t rounds_drawn_ = 0;
  Opening drawn_;
};

}  // namespace ludolab
