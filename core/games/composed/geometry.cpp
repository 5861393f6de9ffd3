#include "ludolab/core/games/composed/geometry.hpp"

#include <algorithm>
#include <numeric>

namespace ludolab::composed {
namespace {

Relation steps_in(std::span<const Direction* const> directions, int bits) {
  Relation steps(bits);
  for (const Direction* direction : directions) {
    for (int cell = 0; cell < bits; ++cell) {
      if (const int next = direction->next[cell]; next != kNoCell) {
        steps[cell] |= WideCells::of(next);
      }
    }
  }
  return steps;
}

std::optional<Axes> axes_of(std::span<const Direction* const> directions) {
  Axes axes;
  std::vector<const Direction*> lanes;
  for (const Direction* direction : directions) {
    const auto& [sources, delta] = direction->shift;
    const Direction* const rising = delta > 0 ? direction : direction->reverse;
    const auto lane = static_cast<int>(std::ranges::find(lanes, rising) - lanes.begin());
    if (!direction->is_regular() || std::abs(delta) > kLongestLaneShift || lane == kLanes) {
      return std::nullopt;
    }
    lanes.resize(std::max<std::size_t>(lanes.size(), lane + 1), rising);
    axes.deltas[lane] = std::abs(delta);
    (delta > 0 ? axes.rising : axes.falling).set(lane, sources);
    axes.longest_ray = std::max<int>(axes.longest_ray, std::ranges::max(direction->lengths));
  }
  return axes;
}

/// Puts each shape of line, as the gaps between its cells, into a lane.
std::vector<LinePattern> patterns_of(const std::map<std::vector<int>, WideCells>& shapes) {
  std::vector<LinePattern> patterns;
  int lane = kLanes;
  for (const auto& [gaps, anchors] : shapes) {
    const bool has_long_gap = std::ranges::max(gaps) > kLongestLaneShift;
    if (lane == kLanes || has_long_gap) {
      lane = 0;
      LinePattern& pattern = patterns.emplace_back();
      for (const int gap : gaps) {
        for (int left = gap; left > 0; left -= kLongestLaneShift) {
          const std::uint64_t part = std::min(left, kLongestLaneShift);
          pattern.gaps.push_back({LaneWords{} + part, left <= kLongestLaneShift});
        }
      }
    }
    for (std::size_t index = 0; index < gaps.size() && !has_long_gap; ++index) {
      patterns.back().gaps[index].cells[lane] = gaps[index];
    }
    patterns.back().anchors.set(lane, anchors);
    lane = has_long_gap ? kLanes : lane + 1;
  }
  return patterns;
}

}  // namespace

std::vector<Shift> shifts_of(const Relation& relation) {
  std::map<int, WideCells> sources;
  for (int from = 0; from < std::ssize(relation); ++from) {
    relation[from].for_each([&](int to) { sources[to - from] |= WideCells::of(from); });
  }
  sources.erase(0);
  std::vector<Shift> shifts;
  shifts.reserve(sources.size());
  for (const auto& [delta, cells] : sources) {
    shifts.push_back({cells, delta});
  }
  return shifts;
}

int Direction::ahead(int cell, int steps) const {
  const int length = lengths[cell];
  const bool is_on_a_loop = (rays[cell] & reverse->rays[cell]).any();
  if (steps > length && !is_on_a_loop) {
    return kNoCell;
  }
  for (steps %= length + 1; steps > 0; --steps) {
    cell = next[cell];
  }
  return cell;
}

Geometry::Geometry(Board board)
    : board_(std::move(board)), cells_(grid().cells_of(grid().points)) {}

const Direction* Geometry::compass(Point way) {
  const Direction*& known = compass_[{way.column, way.row}];
  if (known != nullptr) {
    return known;
  }
  std::vector<std::pair<Point, Point>> steps;
  for (const Link& link : board_.links) {
    if (link.way == way) {
      steps.emplace_back(link.from, link.to);
    }
  }
  for (const Point point : grid().points) {
    if (board_.shape != Shape::kGraph && grid().contains(point + way)) {
      steps.emplace_back(point, point + way);
    }
  }
  return known = direction(steps);
}

const Direction* Geometry::along(std::span<const Point> track) {
  std::vector<std::pair<Point, Point>> steps;
  for (std::size_t index = 1; index < track.size(); ++index) {
    steps.emplace_back(track[index - 1], track[index]);
  }
  return direction(steps);
}

const Direction* Geometry::direction(std::span<const std::pair<Point, Point>> steps) {
  NextCells next(grid().bits(), kNoCell);
  NextCells previous = next;
  for (const auto& [from, to] : steps) {
    next[grid().cell_of(from)] = static_cast<std::int16_t>(grid().cell_of(to));
    previous[grid().cell_of(to)] = static_cast<std::int16_t>(grid().cell_of(from));
  }
  Direction* const forward = stored(next);
  Direction* const backward = stored(previous);
  forward->reverse = backward;
  backward->reverse = forward;
  return forward;
}

Direction* Geometry::stored(const NextCells& next) {
  const auto [entry, is_new] = directions_.try_emplace(next, Direction{.next = next});
  Direction* const made = &entry->second;
  if (!is_new) {
    return made;
  }
  for (int from = 0; from < std::ssize(next); ++from) {
    WideCells& ray = made->rays.emplace_back();
    for (int cell = next[from]; cell != kNoCell && cell != from; cell = next[cell]) {
      ray |= WideCells::of(cell);
    }
    made->lengths.push_back(static_cast<std::int16_t>(ray.count()));
  }
  std::vector<Shift> shifts = shifts_of(steps_in({&made, 1}, grid().bits()));
  made->shift = shifts.empty() ? Shift{.delta = 1} : shifts.back();
  made->other_shifts.assign(shifts.begin(), shifts.end() - (shifts.empty() ? 0 : 1));
  return made;
}

const Ways* Geometry::ways(std::vector<const Direction*> directions) {
  std::erase_if(directions, [](const Direction* one) { return one->shift.sources.none(); });
  // An order that does not depend on addresses keeps the order of moves the same in every run.
  std::ranges::sort(directions, {}, &Direction::next);
  directions.erase(std::unique(directions.begin(), directions.end()), directions.end());
  const auto [entry, is_new] = ways_.try_emplace(directions);
  if (is_new) {
    entry->second = {directions, shifts_of(steps_in(directions, grid().bits())),
                     axes_of(directions)};
  }
  return &entry->second;
}

const Ways* Geometry::both_ways(const Ways& one_way) {
  std::vector<const Direction*> directions = one_way.directions;
  for (const Direction* direction : one_way.directions) {
    directions.push_back(direction->reverse);
  }
  return ways(directions);
}

const Ways* Geometry::transposition() {
  std::vector<std::pair<Point, Point>> steps;
  for (const Point point : grid().points) {
    if (const Point image = {point.row, point.column}; image != point && grid().contains(image)) {
      steps.emplace_back(point, image);
    }
  }
  return ways({direction(steps)});
}

const std::vector<LinePattern>* Geometry::lines(const Ways& ways, int length) {
  const auto [entry, is_new] = lines_.try_emplace({&ways, length});
  if (!is_new) {
    return &entry->second;
  }
  std::map<std::vector<int>, WideCells> anchors;
  for (const Direction* direction : ways.directions) {
    cells_.for_each([&](int first) {
      if (direction->lengths[first] + 1 < length) {
        return;
      }
      std::vector<int> line = {first};
      while (std::ssize(line) < length) {
        line.push_back(direction->next[line.back()]);
      }
      std::ranges::sort(line);
      std::adjacent_difference(line.begin(), line.end(), line.begin());
      anchors[{line.begin() + 1, line.end()}] |= WideCells::of(line.front());
    });
  }
  entry->second = patterns_of(anchors);
  return &entry->second;
}

const Leaps& Geometry::leaps(int least, int most) {
  const auto [entry, is_new] = leaps_.try_emplace({least, most});
  if (!is_new) {
    return entry->second;
  }
  Relation targets(grid().bits());
  for (const Point from : grid().points) {
    for (const Point to : grid().points) {
      if (const int steps = grid().steps_between(from, to);
          steps >= std::max(least, 1) && steps <= most) {
        targets[grid().cell_of(from)] |= WideCells::of(grid().cell_of(to));
      }
    }
  }
  return entry->second = {targets, shifts_of(targets)};
}

}  // namespace ludolab::composed
