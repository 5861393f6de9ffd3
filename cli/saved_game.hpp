#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ludolab/core/game.hpp"

namespace ludolab::cli {

/// A saved game of `play`, with everything needed to continue it.
struct SavedGame {
  std::string game;                 ///< its full spec, so that it needs no rule file
  std::vector<std::string> agents;  ///< by seat
  std::uint64_t seed = 0;
  std::string position;  ///< empty for the game's own start
  std::vector<std::string> moves;
  std::optional<Seat> resigned;  ///< the seat that resigned after the moves

  // These throw an InputError that names the file and the cause.
  static SavedGame read(const std::string& path);

  void write(const std::string& path) const;
};

}  // namespace ludolab::cli
