#include "ludolab/core/picture.hpp"

#include <algorithm>
#include <map>

#include "ludolab/core/games/carcassonne/finale.hpp"

// A tile is two cells wide, so that its field, its road and its city each have room for a piece.

namespace ludolab::carcassonne {
namespace {

constexpr std::array kSeatColours = {Colour::kRed, Colour::kBlue};
constexpr std::array kColoursOfPlebs = {Colour::kGreen, Colour::kYellow, Colour::kBlack};

Spot middle_of(const Layout& layout, Point point) {
  return {2.0 * point.column, 2.0 * (layout.rows() - 1 - point.row)};
}

/// The corner that follows a side.
Spot corner_after(int side, Spot middle, double distance = 1) {
  return towards(clockwise(side), distance, towards(side, distance, middle));
}

Figure square(Colour colour, Spot middle, double distance) {
  Figure figure{Figure::Kind::kArea, colour};
  for (int side = 0; side < kSides; ++side) {
    figure.points.push_back(corner_after(side, middle, distance));
  }
  return figure;
}

/// A city's outline covers the whole of its own sides, and curves away from the others.
Figure city_figure(std::string_view tile, char letter, Spot middle) {
  const bool is_a_cap = std::ranges::count(tile, letter) == 1;
  Figure figure{Figure::Kind::kArea, Colour::kOrange};
  for (int side = 0; side < kSides; ++side) {
    const int before = opposite(clockwise(side));
    if (tile[side] == letter) {
      figure.points.insert(figure.points.end(),
                           {corner_after(before, middle), corner_after(side, middle)});
      if (is_a_cap) {
        figure.points.insert(figure.points.end(),
                             {towards(clockwise(side), 0.4, towards(side, 0.35, middle)),
                              towards(before, 0.4, towards(side, 0.35, middle))});
      }
    } else if (tile[before] == letter && tile[clockwise(side)] == letter) {
      figure.points.push_back(towards(side, 0.25, middle));
    }
  }
  return figure;
}

void draw_tile(std::string_view tile, Spot middle, std::vector<Figure>& figures) {
  figures.push_back(square(Colour::kGreen, middle, 0.98));
  const auto roads = std::ranges::count(tile, 'r');
  Spot hub = middle;
  for (int side = 0; side < kSides; ++side) {
    hub = roads == 2 && tile[side] == 'r' ? towards(side, 0.15, hub) : hub;
  }
  for (int side = 0; side < kSides; ++side) {
    if (tile[side] == 'r') {
      const Spot end =
          roads == 1 && is_city(tile[opposite(side)]) ? towards(side, -0.35, hub) : hub;
      figures.push_back({Figure::Kind::kLine,
                         Colour::kWhite,
                         {towards(side, 1, middle), towards(side, 0.6, middle), end},
                         0.2});
    }
  }
  for (const char letter : {'c', 'd'}) {
    if (tile.find(letter) != std::string_view::npos) {
      figures.push_back(city_figure(tile, letter, middle));
    }
  }
  if (tile.ends_with('*')) {
    figures.push_back(square(Colour::kPurple, middle, 0.45));
  } else if (roads > 2) {
    figures.push_back(square(Colour::kBlack, middle, 0.14));
  }
}

/// Returns a spot that is clear of the tile's roads and cities.
Spot spot_of_ground(const Layout& layout, const Place& place) {
  const auto [point, first] = place.edges.front();
  const std::string& tile = layout.at(point);
  const Spot middle = middle_of(layout, point);
  if (tile.ends_with('*') || (place.edges.size() > 1 && tile.find('r') == std::string::npos &&
                              std::ranges::count(tile, 'c') < 2)) {
    return middle;
  }
  for (const Place::Edge& edge : place.edges) {
    if (!is_city(tile[clockwise(edge.side)])) {
      return corner_after(edge.side, middle, 0.6);
    }
  }
  return towards(clockwise(first), tile[first] == 'r' ? 0.45 : 0, towards(first, 0.7, middle));
}

/// Returns a spot between two of the place's tiles, or else a little inside its only tile.
Spot spot_of_road_or_city(const Layout& layout, const Place& place) {
  const auto is_shared = [&](const Place::Edge& edge) {
    return !layout.at(edge.tile + kSideSteps[edge.side]).empty();
  };
  const auto shared = std::ranges::find_if(place.edges, is_shared);
  const Place::Edge edge = shared == place.edges.end() ? place.edges.front() : *shared;
  return towards(edge.side, is_shared(edge) ? 1 : 0.75, middle_of(layout, edge.tile));
}

/// Draws small pieces in a row, below the middle of a place.
void add_dots(const std::vector<Colour>& colours, double width, Token& token) {
  const auto count = static_cast<double>(colours.size());
  const double gap = std::min(width, 1.2 / std::max(count, 1.0));
  for (double index = 0; const Colour colour : colours) {
    token.figures.push_back(
        {Figure::Kind::kDots, colour, {{(index++ - (count - 1) / 2) * gap, 0.36}}, width});
  }
}

}  // namespace

Scenery Finale::scenery() const {
  const Layout& layout = map_.layout();
  Scenery scenery = grid_scenery({layout.columns(), layout.rows()});
  scenery.style = Scenery::Style::kCrossings;
  scenery.colours = {kSeatColours.begin(), kSeatColours.end()};
  for (Scenery::Caption& caption : scenery.captions) {
    caption.at = {2 * caption.at.x, 2 * caption.at.y};
  }
  layout.for_each([&](Point point, const std::string& tile) {
    draw_tile(tile, middle_of(layout, point), scenery.figures);
  });
  scenery.cells.clear();
  for (const Place& place : map_.places()) {
    const bool is_ground = map_.ground().has(static_cast<int>(scenery.cells.size()));
    scenery.cells.push_back({place.name, is_ground ? spot_of_ground(layout, place)
                                                   : spot_of_road_or_city(layout, place)});
    if (!is_ground) {
      scenery.captions.push_back({scenery.cells.back().at, place.name});
    }
  }
  return scenery;
}

std::vector<Token> Finale::tokens(const State& state) {
  std::map<int, Token> tokens;
  std::map<int, std::vector<Colour>> dots;
  for (int colour = 0; colour < kPlebColours; ++colour) {
    state.plebs[colour].for_each([&](int place) {
      tokens[place] = {place, kNobody, kColoursOfPlebs[colour], "", 0.55};
    });
  }
  for (Seat seat = 0; seat < 2; ++seat) {
    for (const Meeple& meeple : state.meeples[seat]) {
      if (meeple.status == Meeple::Status::kAbsent) {
        continue;
      }
      const int place = meeple.place;
      Token own{place, seat, kSeatColours[seat], std::to_string(meeple.train.length())};
      for (const char letter : meeple.train.letters()) {
        dots[place].push_back(kColoursOfPlebs[kPlebLetters.find(letter)]);
      }
      // In a city, the safe meeple or the first one is large, and any others are dots.
      if (const auto [shown, is_first] = tokens.try_emplace(place, own); !is_first) {
        dots[place].push_back(meeple.in_play() ? own.colour
                                               : std::exchange(shown->second, own).colour);
      }
    }
  }
  std::vector<Token> list;
  for (auto& [place, token] : tokens) {
    add_dots(dots[place], 0.26, token);
    list.push_back(std::move(token));
  }
  return list;
}

}  // namespace ludolab::carcassonne
