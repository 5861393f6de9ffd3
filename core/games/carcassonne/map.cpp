#include "ludolab/core/games/carcassonne/map.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::carcassonne {
namespace {

constexpr int kNoPlace = -1;

/// Returns a bit for each side that open ground joins to `side`. Only a city across the tile
/// separates them.
unsigned field_sides(std::string_view tile, int side) {
  const int next = clockwise(side);
  const bool is_walled = is_city(tile[next]) && tile[next] == tile[opposite(next)];
  unsigned sides = 0;
  for (int other = 0; other < kSides; ++other) {
    sides |= other == side || (!is_walled && !is_city(tile[other])) ? 1U << other : 0;
  }
  return sides;
}

unsigned sides_with(std::string_view tile, char letter) {
  unsigned sides = 0;
  for (int side = 0; side < kSides; ++side) {
    sides |= tile[side] == letter ? 1U << side : 0;
  }
  return sides;
}

/// Returns a bit for each road that meets the one at `side`, including that road itself.
unsigned roads_meeting(std::string_view tile, int side) {
  return sides_with(tile, 'r') & field_sides(tile, side);
}

bool runs_through(std::string_view tile, int side) {
  return !tile.ends_with('*') && std::popcount(roads_meeting(tile, side)) == 2;
}

}  // namespace

Map::Map(Layout layout, bool roads_only_at_ends)
    : layout_(std::move(layout)),
      ground_at_(index_of({0, layout_.rows()}, 0), kNoPlace),
      built_at_(ground_at_) {
  layout_.for_each([&](Point point, const std::string& tile) { add_ground(point, tile); });
  add_all("road", false);
  add_all("city", true);
  if (ground_.none() || cities_.none()) {
    throw InputError("it needs a city, and a field or a monastery");
  }
  layout_.for_each(
      [&](Point point, const std::string& tile) { link_on(point, tile, roads_only_at_ends); });
}

std::optional<int> Map::place_named(std::string_view name) const {
  const auto place = std::ranges::find(places_, name, &Place::name);
  return place == places_.end() ? std::nullopt
                                : std::optional(static_cast<int>(place - places_.begin()));
}

int Map::add_place(std::string name) {
  if (places_.size() == kMostPlaces) {
    throw InputError(
        fmt::format("it passes the limit of {} fields, roads and cities", kMostPlaces));
  }
  places_.push_back({std::move(name)});
  return static_cast<int>(places_.size()) - 1;
}

void Map::add_ground(Point point, const std::string& tile) {
  for (int side = 0; side < kSides; ++side) {
    if (is_city(tile[side]) || ground_at(point, side) != kNoPlace) {
      continue;
    }
    const unsigned sides = field_sides(tile, side);
    const bool is_one_of_two = !is_city(tile[opposite(side)]) && std::has_single_bit(sides);
    const int place =
        add_place(point_text(point) + (is_one_of_two ? std::string(1, kSideLetters[side]) : ""));
    ground_ |= Places::of(place);
    for_each_bit(sides, [&](int own) {
      ground_at_[index_of(point, own)] = place;
      places_[place].edges.push_back({point, own});
    });
  }
}

void Map::add_all(std::string_view name, bool cities) {
  int count = 0;
  layout_.for_each([&](Point point, const std::string& tile) {
    for (int side = 0; side < kSides; ++side) {
      if ((cities ? is_city(tile[side]) : tile[side] == 'r') &&
          road_or_city_at(point, side) == kNoPlace) {
        const int place = add_place(fmt::format("{}{}", name, ++count));
        cities_ |= cities ? Places::of(place) : Places();
        flood_fill(place, {point, side});
      }
    }
  });
}

void Map::flood_fill(int place, Place::Edge edge) {
  const Point point = edge.tile;
  const std::string& tile = layout_.at(point);
  if (tile.empty() || std::exchange(built_at_[index_of(point, edge.side)], place) == place) {
    return;
  }
  places_[place].edges.push_back(edge);
  flood_fill(place, {point + kSideSteps[edge.side], opposite(edge.side)});
  const char letter = tile[edge.side];
  if (is_city(letter) || runs_through(tile, edge.side)) {
    for_each_bit(sides_with(tile, letter), [&](int side) { flood_fill(place, {point, side}); });
  }
}

void Map::link(int one, int other) {
  if (one != other) {
    places_[one].neighbours |= Places::of(other);
    places_[other].neighbours |= Places::of(one);
  }
}

void Map::link_on(Point point, const std::string& tile, bool roads_only_at_ends) {
  const unsigned walls = sides_with(tile, 'c') | sides_with(tile, 'd');
  const auto link_sides = [&](int place, unsigned sides) {
    for_each_bit(sides, [&](int side) { link(place, road_or_city_at(point, side)); });
  };
  for_each_bit(walls ^ 0xfU, [&](int side) {
    const int ground = ground_at(point, side);
    const Point next = point + kSideSteps[side];
    const bool is_at_the_rim = layout_.at(next).empty();
    link_sides(ground, walls);
    if (!is_at_the_rim) {
      link(ground, ground_at(next, opposite(side)));
    }
    if (tile[side] != 'r') {
      return;
    }
    const int road = road_or_city_at(point, side);
    if (!roads_only_at_ends || is_at_the_rim || !runs_through(tile, side)) {
      link(road, ground);
    }
    if (!tile.ends_with('*')) {
      const unsigned roads = roads_meeting(tile, side);
      link_sides(road, std::has_single_bit(roads) ? walls : roads);
    }
  });
}

}  // namespace ludolab::carcassonne
