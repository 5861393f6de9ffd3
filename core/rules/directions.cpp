#include "ludolab/core/rules/directions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::race {
namespace {

constexpr std::array<std::string_view, 3> kSenses = {"forward", "sideways", "backward"};
constexpr double kNearlyLevel = 1e-9;

struct Family {
  std::string name;
  std::string prose;
  std::vector<Point> ways;
};

std::vector<Point> mirrored(int a, int b) {
  return in_order(both_ways({{a, b}, {-a, b}, {b, a}, {-b, a}}));
}

/// Returns the named sets of directions. The first has every neighbour.
std::vector<Family> families_on(const Grid& grid) {
  std::vector<Family> families;
  std::vector<std::pair<std::string, Point>> compass = {
      {"east", {1, 0}}, {"west", {-1, 0}}, {"north-west", {-1, 1}}, {"south-east", {1, -1}}};
  if (grid.hexagonal) {
    families = {{"all", "in any of the six directions", both_ways({{1, 0}, {0, 1}, {-1, 1}})},
                {"two-straight", "two cells in a line", both_ways({{2, 0}, {0, 2}, {-2, 2}})}};
    compass.insert(compass.end(), {{"north-east", {0, 1}}, {"south-west", {0, -1}}});
  } else {
    families = {
        {"all", "in any of the eight directions", both_ways({{1, 0}, {0, 1}, {1, 1}, {-1, 1}})},
        {"orthogonal", "along a row or a column", mirrored(1, 0)},
        {"diagonal", "diagonally", mirrored(1, 1)},
        {"knight", "like a chess knight", mirrored(2, 1)},
        {"camel", "three cells along and one across", mirrored(3, 1)},
        {"two-straight", "two cells along a row or a column", mirrored(2, 0)},
        {"two-diagonal", "two cells diagonally", mirrored(2, 2)}};
    compass.insert(
        compass.end(),
        {{"north", {0, 1}}, {"south", {0, -1}}, {"north-east", {1, 1}}, {"south-west", {-1, -1}}});
  }
  for (const auto& [name, way] : compass) {
    families.push_back({name, name, {way}});
  }
  return families;
}

double dot(Spot a, Spot b) { return a.x * b.x + a.y * b.y; }

std::string_view sense_of(const Grid& grid, Point way, Point heading) {
  const double gain = dot(grid.spot_of(way), grid.spot_of(heading));
  if (std::abs(gain) < kNearlyLevel) {
    return kSenses[1];
  }
  return gain > 0 ? kSenses.front() : kSenses.back();
}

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
  for (const Family& family : families_on(grid)) {
    words.push_back({family.name, family.prose});
  }
  for (const std::vector<std::string>& senses : choices) {
    const std::string phrase = join(senses, " ");
    for (const Family& family : families_on(grid)) {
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

std::vector<Point> directions_in(std::string_view phrase, const Grid& grid, Point heading) {
  const std::vector<Family> families = families_on(grid);
  const std::string text = lowercase(phrase);
  std::vector<Point> ways;
  std::vector<std::string_view> senses;
  for (const std::string_view word : split_words(text)) {
    if (const auto family = std::ranges::find(families, word, &Family::name);
        family != families.end()) {
      ways.insert(ways.end(), family->ways.begin(), family->ways.end());
    } else if (std::ranges::count(kSenses, word) > 0) {
      senses.push_back(word);
    } else {
      std::vector<std::string> choices = names_of(families);
      choices.insert(choices.end(), kSenses.begin(), kSenses.end());
      throw InputError(fmt::format("{} is not a direction on this board; {}", quote(word),
                                   suggest(word, choices)));
    }
  }
  if (!senses.empty()) {
    ways = ways.empty() ? families.front().ways : ways;
    std::erase_if(ways, [&](Point way) {
      return std::ranges::count(senses, sense_of(grid, way, heading)) == 0;
    });
  }
  return in_order(ways);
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
