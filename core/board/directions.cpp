#include "ludolab/core/board/directions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

constexpr std::array<std::string_view, 3> kSenses = {"forward", "sideways", "backward"};

std::vector<Point> mirrored(int a, int b) {
  return in_order(both_ways({{a, b}, {-a, b}, {b, a}, {-b, a}}));
}

std::string_view sense_of(const Grid& grid, Point way, Point heading) {
  const double gain = dot(grid.spot_of(way), grid.spot_of(heading));
  if (std::abs(gain) < kNearlyLevel) {
    return kSenses[1];
  }
  return gain > 0 ? kSenses.front() : kSenses.back();
}

}  // namespace

std::vector<DirectionFamily> families_on(const Grid& grid) {
  std::vector<DirectionFamily> families;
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

std::vector<std::string> direction_words(const Grid& grid) {
  std::vector<std::string> words = names_of(families_on(grid));
  words.insert(words.end(), kSenses.begin(), kSenses.end());
  return words;
}

std::vector<Point> directions_in(std::string_view phrase, const Grid& grid, Point heading) {
  const std::vector<DirectionFamily> families = families_on(grid);
  const std::string text = lowercase(phrase);
  std::vector<Point> ways;
  std::vector<std::string_view> senses;
  for (const std::string_view word : split_words(text)) {
    if (const auto family = std::ranges::find(families, word, &DirectionFamily::name);
        family != families.end()) {
      ways.insert(ways.end(), family->ways.begin(), family->ways.end());
    } else if (std::ranges::count(kSenses, word) > 0) {
      senses.push_back(word);
    } else {
      throw InputError(fmt::format("{} is not a direction on this board; {}", quote(word),
                                   suggest(word, direction_words(grid))));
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

}  // namespace ludolab
