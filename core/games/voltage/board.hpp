#pragma once

#include <array>
#include <cstdint>

#include "ludolab/core/bits.hpp"
#include "ludolab/core/games/voltage/tile_set.hpp"

namespace ludolab::voltage {

using Cells = std::uint64_t;
inline constexpr int kStride = 8;

constexpr Cells only(int cell) { return Cells{1} << cell; }

/// Shifts the cells one step towards `side`.
constexpr Cells beside(Cells cells, int side) {
  constexpr Cells kWestColumn = 0x0101010101010101;
  const std::array<Cells, kSides> shifted = {cells << kStride, (cells << 1) & ~kWestColumn,
                                             cells >> kStride, (cells & ~kWestColumn) >> 1};
  return shifted[side];
}

/// The segments of a line, or of a part of one.
struct Tally {
  std::array<std::uint8_t, kCompanies> segments{};

  [[nodiscard]] int length() const { return segments[0] + segments[1] + segments[2] + segments[3]; }
};

/// Where a line stops.
struct End {
  enum class Kind { kStation, kOpen, kDead };

  Kind kind = Kind::kDead;
  int cell = 0;  ///< of the station, or the empty one
};

/// The tiles that are laid.
struct Board {
  Cells empty = 0;
  Cells filled = 0;
  Cells stations = 0;
  std::array<Cells, kSides> wired{};
  std::array<std::uint8_t, 64> faces{};

  void lay(const TileSet& set, int face, int cell) {
    faces[cell] = static_cast<std::uint8_t>(face);
    empty ^= only(cell);
    filled |= only(cell);
    stations |= set.faces[face].has_station() ? only(cell) : 0;
    for_each_bit(set.faces[face].wired, [&](int side) { wired[side] |= only(cell); });
  }

  /// The empty cells beside a tile.
  [[nodiscard]] Cells frontier() const {
    return empty & (beside(filled, 0) | beside(filled, 1) | beside(filled, 2) | beside(filled, 3));
  }

  /// Returns the cells where the face would put no segment against a bare side, and no bare side
  /// against a segment.
  [[nodiscard]] Cells matching(const Face& face) const {
    Cells clashes = 0;
    for (int side = 0; side < kSides; ++side) {
      const int facing = opposite(side);
      clashes |= beside(face.is_wired(side) ? filled ^ wired[facing] : wired[facing], facing);
    }
    return ~clashes;
  }

  /// Follows a line out of `from` by `side`, and adds the segments of the tiles that it enters to
  /// `tally`. `met` gains each side by which the line re-enters `from`. A ring counts as a dead
  /// end.
  End follow(const TileSet& set, int from, int side, Tally& tally, unsigned& met) const {
    const int first_side = side;
    for (int cell = from;;) {
      const Cells next = beside(only(cell), side);
      const int entry = opposite(side);
      cell = std::countr_zero(next);
      if ((next & wired[entry]) == 0) {
        return {(next & empty) != 0 ? End::Kind::kOpen : End::Kind::kDead, cell};
      }
      const Face& face = set.faces[faces[cell]];
      side = face.exit[entry];
      ++tally.segments[face.company[entry]];
      met |= cell == from ? (1U << entry) | (1U << side) : 0;
      if (side == Face::kStation) {
        return {End::Kind::kStation, cell};
      }
      if (cell == from && side == first_side) {
        return {};
      }
    }
  }

  /// Calls `visit(tally, one_end, other_end)` once for each line through the tile on `cell`. A line
  /// with a dead end may be skipped.
  template <class Visit>
  void for_each_line_at(const TileSet& set, int cell, Visit&& visit) const {
    const Face& face = set.faces[faces[cell]];
    unsigned met = 0;
    while ((face.wired & ~met) != 0) {
      const int side = std::countr_zero(face.wired & ~met);
      const int exit = face.exit[side];
      met |= (1U << side) | (1U << exit);
      Tally tally;
      ++tally.segments[face.company[side]];
      const End one = follow(set, cell, side, tally, met);
      if (one.kind != End::Kind::kDead) {
        const End other = exit == Face::kStation ? End{End::Kind::kStation, cell}
                                                 : follow(set, cell, exit, tally, met);
        visit(tally, one, other);
      }
    }
  }
};

/// Whether a line with these ends scores.
inline bool links_stations(End one, End other) {
  return one.kind == End::Kind::kStation && other.kind == End::Kind::kStation &&
         one.cell != other.cell;
}

}  // namespace ludolab::voltage
