#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "ludolab/core/games/composed/program.hpp"
#include "ludolab/eval/features.hpp"

namespace ludolab::composed {

/// How one feature is measured for one seat.
struct Measure {
  enum class Kind : std::uint8_t {
    kTurn,
    kNumber,     ///< the value of `node`
    kPieces,     ///< in `plane`
    kMobility,   ///< also gives the next three features
    kCellSum,    ///< of `values` under the seat's pieces in `plane`
    kCellMax,    ///< the same, but the greatest
    kNearLines,  ///< `node` is a line; also gives the next three features
    kDistance,   ///< `node` is a connection
    kSpread,     ///< `node` is one group; also gives the next feature
    kFrontier,   ///< pieces beside an empty one of `cells`, by the ways of `node`
  };

  Kind kind;
  std::size_t feature = 0;
  const Node* node = nullptr;
  int plane = 0;
  WideCells cells;
  std::vector<float> values;  ///< by cell
};

/// The features that a game's rules suggest. docs/rule-language.md lists them.
struct Measures {
  explicit Measures(const CompiledRules& rules);

  std::vector<Feature> declared;
  std::vector<std::vector<Measure>> by_seat;
  /// By seat and cell, how good a place for a piece it seems, for move ordering.
  std::vector<std::vector<int>> priors;
  Relation neighbours;
  std::vector<Spot> spots;  ///< by cell

  // These keep what the above refer to.
  std::deque<std::string> names;
  std::deque<Node> nodes;
};

}  // namespace ludolab::composed
