#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "ludolab/core/sides.hpp"

namespace ludolab::carcassonne {

/// Tiles as they lie on the table, from a1 at the bottom left. A side is `f` for field, `r` for
/// road, or `c` for city; `d` is a second city on the same tile. The building is a monastery.
class Layout {
 public:
  static constexpr int kLongestSide = 40;

  /// Lays the base game's 72 tiles by its rules. A seed gives the same layout in every release.
  static Layout generate(std::uint64_t seed);

  /// Parses a packed word file. Throws an InputError that names the cause and its place.
  static Layout parse(std::string_view packed);

  [[nodiscard]] int columns() const { return extent_.column; }
  [[nodiscard]] int rows() const { return extent_.row; }

  /// Returns an empty string where there is no tile.
  [[nodiscard]] const std::string& at(Point point) const;

  /// Calls `visit(point, tile)`, row by row from a1.
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (const auto& [place, tile] : tiles_) {
      visit(Point{place.second, place.first}, tile);
    }
  }

 private:
  void put(Point point, std::string tile);
  /// The first side on which a tile would not fit its neighbour there, or kSides.
  [[nodiscard]] int mismatched_side(Point point, std::string_view tile) const;
  bool lay_somewhere(const std::string& tile, Random& random);
  [[nodiscard]] Layout moved_to_a1() const;
  void check_connected() const;

  std::map<std::pair<int, int>, std::string> tiles_;  ///< by row and column
  Point extent_;
};

inline bool is_city(char side) { return side == 'c' || side == 'd'; }

}  // namespace ludolab::carcassonne
