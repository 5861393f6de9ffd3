#include "reference/composed/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "ludolab/core/board/directions.hpp"

#include "reference/reference.hpp"

namespace ludolab::reference::language {

using composed::Expression;
using composed::Op;

Cells only(int cell) { return cell == kNoCell ? Cells() : Cells().set(cell); }

std::vector<int> ray(int start, const std::vector<int>& next) {
  std::vector<int> cells;
  for (int cell = next[start]; cell != kNoCell && cell != start; cell = next[cell]) {
    cells.push_back(cell);
  }
  return cells;
}

std::string Geometry::name(int cell) const {
  return Cell{point(cell).column, point(cell).row}.name();
}

std::vector<int> Geometry::members(const Cells& cells) const {
  std::vector<int> list;
  for (int cell = 0; cell < size(); ++cell) {
    if (cells[cell]) {
      list.push_back(cell);
    }
  }
  return list;
}

const Directions& Geometry::directions(const Expression& expression, Seat seat) const {
  const auto [entry, is_new] = directions_.try_emplace({&expression, seat});
  if (is_new) {
    entry->second = work_out(expression, seat);
  }
  return entry->second;
}

Directions Geometry::work_out(const Expression& expression, Seat seat) const {
  if (expression.op == Op::kPhrase) {
    return phrase(expression.word, seat);
  }
  if (expression.op == Op::kTheir) {
    return directions(expression.arguments[0], (seat + 1) % rules_.seats());
  }
  if (expression.op == Op::kTrack) {
    const std::vector<int> cells = path(expression, seat);
    Direction along{std::vector(size(), kNoCell), std::vector(size(), kNoCell)};
    for (std::size_t index = 1; index < cells.size(); ++index) {
      along.next[cells[index - 1]] = cells[index];
      along.previous[cells[index]] = cells[index - 1];
    }
    return {along};
  }
  Directions united;
  for (const Expression& part : expression.arguments) {
    std::ranges::copy(directions(part, seat), std::back_inserter(united));
  }
  return united;
}

Directions Geometry::phrase(const std::string& words, Seat seat) const {
  Directions all;
  for (const Point way : directions_in(words, grid(), rules_.headings[seat])) {
    Direction& direction = all.emplace_back();
    for (int cell = 0; cell < size(); ++cell) {
      direction.next.push_back(neighbour(cell, way));
      direction.previous.push_back(neighbour(cell, Point{} - way));
    }
  }
  return all;
}

int Geometry::neighbour(int cell, Point way) const {
  if (rules_.board.shape != composed::Shape::kGraph) {
    return grid().index_of(point(cell) + way);
  }
  for (const composed::Link& link : rules_.board.links) {
    if (link.from == point(cell) && link.way == way) {
      return grid().index_of(link.to);
    }
  }
  return kNoCell;
}

std::vector<int> Geometry::path(const Expression& track, Seat seat) const {
  if (track.op == Op::kTheir) {
    return path(track.arguments[0], (seat + 1) % rules_.seats());
  }
  std::vector<int> cells;
  for (const Point stop :
       std::ranges::find(rules_.tracks, track.word, &composed::Track::name)->by_seat[seat]) {
    cells.push_back(grid().index_of(stop));
  }
  if (track.number == 1) {
    std::ranges::reverse(cells);
  }
  return cells;
}

const Ranks& Geometry::ranks(Seat seat) const {
  Ranks& known = ranks_[seat];
  if (known.count == 0) {
    // Rounding makes the cells of one rank equal on hexagons too.
    const auto progress = [&](Point place) {
      return std::lround(100 * dot(grid().spot_of(place), grid().spot_of(rules_.headings[seat])));
    };
    std::set<long> levels;
    const Grid outline = grid().hexagonal ? grid() : Grid::rectangle(grid().columns, grid().rows);
    std::ranges::transform(outline.points, std::inserter(levels, levels.end()), progress);
    known.count = static_cast<int>(levels.size());
    for (const Point place : grid().points) {
      known.by_cell.push_back(std::distance(levels.begin(), levels.upper_bound(progress(place))));
    }
  }
  return known;
}

}  // namespace ludolab::reference::language
