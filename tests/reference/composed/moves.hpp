#pragma once

#include <map>
#include <string>
#include <vector>

#include "reference/composed/geometry.hpp"
#include "reference/composed/position.hpp"

namespace ludolab::reference::language {

/// A move of one of the rules.
struct Play {
  const composed::MoveRule* rule = nullptr;
  int from = kNoCell;  ///< also the cell that is sown from
  int to = kNoCell;
  Cells hopped;   ///< the pieces that it captures by hopping
  int chain = 1;  ///< its number among the chains with the same ends
  int chosen = kNoCell;
};

/// The moves that one rule's motion allows, before `longest`, any choice and `ensure`.
std::vector<Play> motions(const Geometry& board, const Scene& scene,
                          const composed::MoveRule& rule);

/// The scene after a move and its effects. The move is not yet counted, and the turn has not
/// passed on.
Scene after_effects(const Geometry& board, Scene scene, const Play& play);
/// The cells among which the mover must choose after this motion, if any.
Cells choices_after(const Geometry& board, const Scene& scene, const Play& play);

/// The legal moves of the seat to move, by their notation.
std::map<std::string, Play> legal_plays(const Geometry& board, const Scene& scene);

}  // namespace ludolab::reference::language
