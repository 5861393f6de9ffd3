#pragma once

#include <optional>
#include <vector>

#include "reference/composed/geometry.hpp"

namespace ludolab::reference::language {

inline constexpr Seat kNeutral = -1;

struct Piece {
  int kind;
  Seat owner;

  friend bool operator==(Piece, Piece) = default;
};

/// All that must be the same for a repetition.
struct Position {
  std::vector<std::optional<Piece>> pieces;  ///< by cell
  std::vector<int> seeds;                    ///< by cell
  std::vector<std::vector<int>> hands;       ///< by seat and kind
  std::vector<int> scores;
  Seat seat = 0;
  int phase = 0;
  std::optional<int> thrown;
  int last = kNoCell;

  friend bool operator==(const Position&, const Position&) = default;
};

/// What a move has done so far.
struct Deed {
  int from = kNoCell;
  int to = kNoCell;
  int chosen = kNoCell;
  int captured = 0;
  bool again = false;
};

/// All that an expression can ask about.
struct Scene : Position {
  int moves = 0;
  int idle = 0;
  Deed deed;
  bool stuck = false;
  bool all_stuck = false;
  bool repeated = false;
};

}  // namespace ludolab::reference::language
