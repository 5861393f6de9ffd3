#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/bitboard.hpp"
#include "ludolab/core/games/carcassonne/layout.hpp"

namespace ludolab::carcassonne {

inline constexpr int kMostPlaces = 256;
using Places = Bitboard<kMostPlaces>;

/// Where a meeple can stand: the open ground of one tile, a stretch of road, or a city.
struct Place {
  /// A side of a tile.
  struct Edge {
    Point tile;
    int side = 0;
  };

  std::string name;
  std::vector<Edge> edges;
  Places neighbours;
};

/// The graph of a layout: its places, and the steps between them.
class Map {
 public:
  /// Throws an InputError if the layout has too many places, or no city or ground.
  Map(Layout layout, bool roads_only_at_ends);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] const std::vector<Place>& places() const { return places_; }
  [[nodiscard]] Places ground() const { return ground_; }
  [[nodiscard]] Places cities() const { return cities_; }

  /// Returns the ground that reaches a side, perhaps beside a road. The side must not be a city.
  [[nodiscard]] int ground_at(Point tile, int side) const {
    return ground_at_[index_of(tile, side)];
  }
  /// Returns the road or the city that reaches a side, which must not be a field.
  [[nodiscard]] int road_or_city_at(Point tile, int side) const {
    return built_at_[index_of(tile, side)];
  }

  [[nodiscard]] std::optional<int> place_named(std::string_view name) const;

 private:
  [[nodiscard]] std::size_t index_of(Point tile, int side) const {
    return (static_cast<std::size_t>(tile.row) * layout_.columns() + tile.column) * kSides + side;
  }

  int add_place(std::string name);
  void add_ground(Point point, const std::string& tile);
  /// Numbers the roads or the cities, each from one of its edges.
  void add_all(std::string_view name, bool cities);
  void flood_fill(int place, Place::Edge edge);
  void link(int one, int other);
  void link_on(Point point, const std::string& tile, bool roads_only_at_ends);

  Layout layout_;
  std::vector<Place> places_;
  Places ground_;
  Places cities_;
  std::vector<int> ground_at_;
  std::vector<int> built_at_;
};

}  // namespace ludolab::carcassonne
