#include "ludolab/core/rules/directions.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::race {
namespace {

Spot centre_of(const Grid& grid, std::span<const Point> points) {
  Point sum;
  for (const Point point : points) {
    sum = sum + point;
  }
  const Spot spot = grid.spot_of(sum);
  const auto count = static_cast<double>(points.size());
  return {spot.x / count, spot.y / count};
}

/// Returns each family with each choice of senses, the simplest first.
std::vector<DirectionWords> all_words(const Grid& grid) {
  const std::vector<std::vector<std::string>> choices = {{"forward"},
                                                         {"backward"},
                                                         {"sideways"},
                                                         {"forward", "sideways"},
                                                         {"sideways", "backward"},
                                                         {"forward", "backward"}};
  std::vector<DirectionWords> words;
  for (const DirectionFamily& family : families_on(grid)) {
    words.push_back({family.name, family.prose});
  }
  for (const std::vector<std::string>& senses : choices) {
    const std::string phrase = join(senses, " ");
    for (const DirectionFamily& family : families_on(grid)) {
      words.push_back(
          family.name == "all"
              ? DirectionWords{phrase, list_of(senses, "or")}
              : DirectionWords{phrase + ' ' + family.name,
                               fmt::format("{} (only {})", family.prose, list_of(senses, "or"))});
    }
  }
  return words;
}

/// The directions that the armies with one heading have, and those that no phrase has given yet.
struct Wanted {
  Point heading;
  std::vector<Point> all;
  std::vector<Point> missing;
};

/// How many missing directions a phrase gives; none if it also gives a wrong one.
int gain_of(std::string_view phrase, const Grid& grid, std::span<const Wanted> armies) {
  int gain = 0;
  for (const Wanted& army : armies) {
    const std::vector<Point> ways = directions_in(phrase, grid, army.heading);
    if (!std::ranges::all_of(ways, [&](Point way) { return has(army.all, way); })) {
      return 0;
    }
    gain += static_cast<int>(
        std::ranges::count_if(ways, [&](Point way) { return has(army.missing, way); }));
  }
  return gain;
}

}  // namespace

Point heading_of(const Grid& grid, const Army& army) {
  const Spot from = centre_of(grid, army.camp());
  const Spot to = centre_of(grid, army.target);
  std::vector<Point> ways = families_on(grid).front().ways;
  if (grid.hexagonal) {
    ways.insert(ways.end(), {{1, 1}, {-1, 2}, {-2, 1}, {-1, -1}, {1, -2}, {2, -1}});
  }
  return std::ranges::max(ways, {}, [&](Point way) {
    const Spot spot = grid.spot_of(way);
    return std::round(dot(spot, {to.x - from.x, to.y - from.y}) / std::sqrt(dot(spot, spot)) /
                      kNearlyLevel);
  });
}

Point natural_tip(const Grid& grid, const Army& army) {
  const Spot ahead = grid.spot_of(heading_of(grid, army));
  const Spot centre = centre_of(grid, army.target);
  return std::ranges::max(in_order(army.target), {}, [&](Point point) {
    const Spot spot = grid.spot_of(point);
    const Spot off = {spot.x - centre.x, spot.y - centre.y};
    return std::pair(std::round(dot(spot, ahead) / kNearlyLevel),
                     -std::round(dot(off, off) / kNearlyLevel));
  });
}

std::vector<DirectionWords> words_for(const Rules& rules, std::string_view kind,
                                      std::vector<Point> Movement::*directions) {
  const Grid& grid = rules.grid;
  std::vector<Wanted> armies;
  for (const Army& army : rules.armies) {
    const Point heading = heading_of(grid, army);
    if (army.kind == kind && std::ranges::count(armies, heading, &Wanted::heading) == 0) {
      const std::vector<Point>& ways = rules.movements[army.movement].*directions;
      armies.push_back({heading, ways, ways});
    }
  }
  const std::vector<DirectionWords> candidates = all_words(grid);
  const auto gain = [&](const DirectionWords& words) {
    return gain_of(words.phrase, grid, armies);
  };
  std::vector<DirectionWords> chosen;
  while (std::ranges::any_of(armies, [](const Wanted& army) { return !army.missing.empty(); })) {
    chosen.push_back(std::ranges::max(candidates, {}, gain));
    if (gain(chosen.back()) == 0) {
      throw std::logic_error(fmt::format("no phrase gives the directions of a {}", kind));
    }
    for (Wanted& army : armies) {
      const std::vector<Point> given = directions_in(chosen.back().phrase, grid, army.heading);
      std::erase_if(army.missing, [&](Point way) { return has(given, way); });
    }
  }
  return chosen;
}

}  // namespace ludolab::race
