#include "ludolab/core/games/carcassonne/layout.hpp"

#include <algorithm>
#include <climits>
#include <set>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "ludolab/core/word_file.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::carcassonne {
namespace {

constexpr std::string_view kStartTile = "crfr";

/// The base game's 71 tiles besides the start tile. Pennants do not matter in the finale.
constexpr auto kBaseTiles = std::to_array<std::pair<std::string_view, int>>({{"ffff*", 4},
                                                                             {"ffrf*", 2},
                                                                             {"cccc", 1},
                                                                             {"ccfc", 4},
                                                                             {"ccrc", 3},
                                                                             {"cffc", 5},
                                                                             {"crrc", 5},
                                                                             {"fcfc", 3},
                                                                             {"cfdf", 3},
                                                                             {"cdff", 2},
                                                                             {"cfff", 5},
                                                                             {"crfr", 3},
                                                                             {"crrf", 3},
                                                                             {"cfrr", 3},
                                                                             {"crrr", 3},
                                                                             {"rfrf", 8},
                                                                             {"ffrr", 9},
                                                                             {"frrr", 4},
                                                                             {"rrrr", 1}});

std::string_view terrain_of(char side) {
  if (is_city(side)) {
    return "a city";
  }
  return side == 'r' ? "a road" : "a field";
}

void check_tile(const std::string& tile) {
  if (!is_a_tile_word(tile, "frcd")) {
    throw InputError(fmt::format(
        "{} is not a tile: it takes f, r, c or d for each of four sides, and * for a monastery",
        quote(tile)));
  }
  if (tile.starts_with("cdcd") || tile.starts_with("dcdc")) {
    throw InputError(fmt::format("the two cities of {} would cross", quote(tile)));
  }
}

}  // namespace

const std::string& Layout::at(Point point) const {
  static const std::string none;
  const auto tile = tiles_.find({point.row, point.column});
  return tile == tiles_.end() ? none : tile->second;
}

void Layout::put(Point point, std::string tile) {
  tiles_[{point.row, point.column}] = std::move(tile);
  extent_ = {std::max(extent_.column, point.column + 1), std::max(extent_.row, point.row + 1)};
}

int Layout::mismatched_side(Point point, std::string_view tile) const {
  for (int side = 0; side < kSides; ++side) {
    const std::string& other = at(point + kSideSteps[side]);
    if (!other.empty() && terrain_of(other[opposite(side)]) != terrain_of(tile[side])) {
      return side;
    }
  }
  return kSides;
}

// Players fill gaps, so each further neighbour makes a place four times as likely.
bool Layout::lay_somewhere(const std::string& tile, Random& random) {
  std::map<std::pair<int, int>, int> odds;
  for_each([&](Point point, const std::string& /*tile*/) {
    for (const Point step : kSideSteps) {
      if (const Point next = point + step; at(next).empty()) {
        odds.try_emplace({next.row, next.column}, 1).first->second *= 4;
      }
    }
  });
  int total = 0;
  std::pair<Point, std::string> chosen;
  for (const auto& [place, weight] : odds) {
    for (int side = 0; side < kSides; ++side) {
      const std::pair candidate(Point{place.second, place.first}, turned_to(tile, side));
      if (mismatched_side(candidate.first, candidate.second) == kSides) {
        total += weight;
        chosen = std::cmp_less(random.below(total), weight) ? candidate : chosen;
      }
    }
  }
  if (total > 0) {
    put(chosen.first, chosen.second);
  }
  return total > 0;
}

Layout Layout::moved_to_a1() const {
  Point least = {INT_MAX, INT_MAX};
  for_each([&](Point point, const std::string& /*tile*/) {
    least = {std::min(least.column, point.column), std::min(least.row, point.row)};
  });
  Layout moved;
  for_each([&](Point point, const std::string& tile) { moved.put(point - least, tile); });
  return moved;
}

Layout Layout::generate(std::uint64_t seed) {
  std::vector<std::string> pile;
  for (const auto& [tile, count] : kBaseTiles) {
    pile.insert(pile.end(), count, std::string(tile));
  }
  // A tile that fits nowhere would leave the map one short, so the generator then starts again.
  for (Random random(seed);;) {
    random.shuffle(pile);
    Layout layout;
    layout.put({}, std::string(kStartTile));
    if (std::ranges::all_of(
            pile, [&](const std::string& tile) { return layout.lay_somewhere(tile, random); })) {
      return layout.moved_to_a1();
    }
  }
}

void Layout::check_connected() const {
  const auto [row, column] = tiles_.begin()->first;
  std::set<std::pair<int, int>> reached = {{row, column}};
  for (std::vector<Point> edge = {{column, row}}; !edge.empty();) {
    const Point from = edge.back();
    edge.pop_back();
    for (const Point step : kSideSteps) {
      if (const Point to = from + step;
          !at(to).empty() && reached.emplace(to.row, to.column).second) {
        edge.push_back(to);
      }
    }
  }
  for_each([&, first = Point{column, row}](Point point, const std::string& /*tile*/) {
    if (!reached.contains({point.row, point.column})) {
      throw InputError(fmt::format("no tiles join {} to {}", point_text(point), point_text(first)));
    }
  });
}

Layout Layout::parse(std::string_view packed) {
  const std::vector<WordLine> lines = unpack_words(packed, "ludolab-map");
  Layout layout;
  for (int row = static_cast<int>(lines.size()); const WordLine& line : lines) {
    with_context(fmt::format("line {}", line.number), [&] {
      if (row > kLongestSide || line.words.size() > kLongestSide) {
        throw InputError(
            fmt::format("the map passes the limit of {} rows and columns", kLongestSide));
      }
      if (line.words.size() != lines.front().words.size()) {
        throw InputError(fmt::format("it has {}, and the first row has {}; write . for no tile",
                                     count_of(std::ssize(line.words), "place"),
                                     lines.front().words.size()));
      }
      --row;
      for (int column = 0; const std::string& tile : line.words) {
        const Point point = {column++, row};
        if (tile.find_first_not_of(".-") == std::string::npos) {
          continue;
        }
        check_tile(tile);
        if (const int side = layout.mismatched_side(point, tile); side != kSides) {
          const Point other = point + kSideSteps[side];
          throw InputError(
              fmt::format("{} of {} ({}) meets {} of {}", terrain_of(tile[side]), point_text(point),
                          tile, terrain_of(layout.at(other)[opposite(side)]), point_text(other)));
        }
        layout.put(point, tile);
      }
    });
  }
  if (layout.tiles_.empty()) {
    throw InputError("it has no tile");
  }
  layout.check_connected();
  return layout;
}

}  // namespace ludolab::carcassonne
