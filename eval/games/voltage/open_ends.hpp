#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "ludolab/core/games/voltage/voltage.hpp"

namespace ludolab::voltage {

/// A place where a line runs into an empty cell that some tile of the set fits.
struct OpenEnd {
  Tally tally;
  int cell;
  bool is_live;       ///< the line's other end is a station
  bool fits_station;  ///< a station with its lead towards the line fits the cell
};

/// Finds the open ends of the lines that can still score.
class OpenEnds {
 public:
  explicit OpenEnds(const HighVoltage& game) : game_(game) {
    for (const Kind& kind : game.tiles().kinds) {
      for (int face = kind.first_face; face < kind.first_face + kind.faces; ++face) {
        add_shape(game.tiles().faces[face]);
      }
    }
  }

  /// Calls `visit(open_end)`, twice for a line with two of them.
  template <class Visit>
  void for_each(const Board& board, Visit&& visit) const {
    Cells fitting = 0;
    std::array<Cells, kSides> fitting_leads{};
    for (const Shape& shape : shapes_) {
      const Cells cells = game_.fitting(board, *shape.face);
      fitting |= cells;
      for_each_bit(shape.leads, [&](int side) { fitting_leads[side] |= cells; });
    }
    for (int side = 0; side < kSides; ++side) {
      const Cells ends = beside(board.wired[opposite(side)], opposite(side)) & board.empty;
      for_each_bit(ends & fitting, [&](int cell) {
        Tally tally;
        unsigned unused = 0;
        if (const End end = board.follow(game_.tiles(), cell, side, tally, unused);
            end.kind != End::Kind::kDead) {
          visit(OpenEnd{tally, cell, end.kind == End::Kind::kStation,
                        (fitting_leads[side] & only(cell)) != 0});
        }
      });
    }
  }

 private:
  /// The faces that have segments at the same sides, and so fit the same cells.
  struct Shape {
    const Face* face;
    unsigned leads = 0;  ///< a bit for each side where one of them has a station's lead
  };

  void add_shape(const Face& face) {
    auto shape = std::ranges::find(shapes_, face.wired,
                                   [](const Shape& known) { return known.face->wired; });
    if (shape == shapes_.end()) {
      shape = shapes_.insert(shape, {&face});
    }
    for_each_bit(face.wired, [&](int side) {
      shape->leads |= face.exit[side] == Face::kStation ? 1U << side : 0;
    });
  }

  const HighVoltage& game_;
  std::vector<Shape> shapes_;
};

}  // namespace ludolab::voltage
