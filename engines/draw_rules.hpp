#pragma once

#include <cstddef>
#include <span>

#include "ludolab/core/line.hpp"
#include "ludolab/engines/conventions.hpp"

// Engines, hosts and ludolab each have their own rules for draws. These keep a game going where
// the referee's differ from the player's.

namespace ludolab::engines {

/// No engine is known to declare a draw after so few quiet plies, or to see one coming.
inline constexpr int kLongQuietSequence = 60;

/// The later part of a game.
struct Excerpt {
  AnyState start;
  std::size_t skipped_plies = 0;
};

/// Returns as much of a game as lets it end with a count of `quiet_plies`, which is at most its
/// real count. The game must have `DrawRules::with_quiet_plies`.
Excerpt excerpt_with_quiet_plies(const GameBinding& binding, const AnyState& start,
                                 std::span<const AnyMove> moves, int quiet_plies);

bool lacks_material(const GameBinding& binding, const AnyState& state);

/// Whether a customary rule could draw the game now or one ply earlier: insufficient material, a
/// shorter limit on quiet plies, or a repetition that the side to move would not lose by.
bool may_be_held_drawn(const GameBinding& binding, const AnyState& start,
                       std::span<const AnyMove> moves);

/// Returns the line without as much of its past as makes a repetition or the limit on quiet plies
/// end it. A host that asks for a move there has other rules.
Line without_endings_by_history(const GameBinding& binding, const Line& line);

}  // namespace ludolab::engines
