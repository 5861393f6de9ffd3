#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "ludolab/core/games/voltage/voltage.hpp"

namespace ludolab::voltage {

/// A place where a line that has no dead end runs into an empty cell.
struct OpenEnd {
  Tally tally;
  std::uint8_t cell = 0;
  bool is_live = false;       ///< the line's other end is a station
  bool fits_tile = false;     ///< some tile of the set fits the cell
  bool fits_station = false;  ///< a station with its lead towards the line fits the cell
};

/// A board's open ends. A line may have two.
class OpenEndList {
 public:
  void push_back(OpenEnd end) { ends_[size_++] = end; }
  [[nodiscard]] const OpenEnd* begin() const { return ends_.data(); }
  [[nodiscard]] const OpenEnd* end() const { return ends_.data() + size_; }

 private:
  /// Each border between two cells of the largest board has at most one.
  std::array<OpenEnd, std::size_t{2} * kStride*(kStride - 1)> ends_;
  std::size_t size_ = 0;
};

/// Finds the open ends, and what fits there.
class OpenEnds {
 public:
  explicit OpenEnds(const HighVoltage& game) : game_(game) {
    for (const Kind& kind : game.tiles().kinds) {
      for (int face = kind.first_face; face < kind.first_face + kind.faces; ++face) {
        add_shape(game.tiles().faces[face]);
      }
    }
  }

  [[nodiscard]] OpenEndList on(const Board& board) const {
    OpenEndList list;
    Cells fitting = 0;
    std::array<Cells, kSides> fitting_leads{};
    for (const Shape& shape : shapes_) {
      const Cells cells = game_.fitting(board, *shape.face);
      fitting |= cells;
      for_each_bit(shape.leads, [&](int side) { fitting_leads[side] |= cells; });
    }
    for (int side = 0; side < kSides; ++side) {
      const Cells ends = beside(board.wired[opposite(side)], opposite(side)) & board.empty;
      for_each_bit(ends, [&](int cell) {
        Tally tally;
        unsigned unused = 0;
        if (const End end = board.follow(game_.tiles(), cell, side, tally, unused);
            end.kind != End::Kind::kDead) {
          list.push_back({tally, static_cast<std::uint8_t>(cell), end.kind == End::Kind::kStation,
                          (fitting & only(cell)) != 0, (fitting_leads[side] & only(cell)) != 0});
        }
      });
    }
    return list;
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
