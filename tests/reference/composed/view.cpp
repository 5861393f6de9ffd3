#include "reference/composed/view.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace ludolab::reference::language {

using composed::Expression;
using composed::Op;

namespace {

std::int64_t arithmetic(Op op, std::int64_t left, std::int64_t right) {
  switch (op) {
    case Op::kAdd:
      return left + right;
    case Op::kSubtract:
      return left - right;
    case Op::kMultiply:
      return left * right;
    case Op::kDivide:
      return right == 0 ? 0 : left / right;
    case Op::kRemainder:
      return right == 0 ? 0 : left % right;
    default:
      throw std::logic_error("the reference does not know this number");
  }
}

/// The length of the line of `some` that `cell` lies in, or would if it were added.
int line_length(int cell, const Cells& some, const Direction& way) {
  int length = 1;
  int ahead = way.next[cell];
  for (; ahead != cell && is_in(ahead, some); ahead = way.next[ahead]) {
    ++length;
  }
  if (ahead == cell) {
    return length;  // The line fills a loop.
  }
  for (int behind = way.previous[cell]; is_in(behind, some); behind = way.previous[behind]) {
    ++length;
  }
  return length;
}

/// The run of `some` that leads from `start` to a cell of `by`. A `length` of 0 is any.
Cells flanked_run(int start, const Direction& way, const Cells& some, const Cells& by, int length) {
  Cells run;
  int cell = way.next[start];
  for (; is_in(cell, some) && !run[cell]; cell = way.next[cell]) {
    run.set(cell);
  }
  const bool fits = length == 0 || std::cmp_equal(run.count(), length);
  return fits && is_in(cell, by & ~some) ? run : Cells();
}

}  // namespace

Cells View::cells(const Expression& expression) const {
  const Arguments& of = expression.arguments;
  switch (expression.op) {
    case Op::kTheir:
      return next_seat().cells(of[0]);
    case Op::kRegion:
      return cells(of[of.size() == 1 ? 0 : seat_]);
    case Op::kElse: {
      const Cells first = cells(of[0]);
      return first.any() ? first : cells(of[1]);
    }
    case Op::kUnion:
      return cells(of[0]) | cells(of[1]);
    case Op::kDifference:
      return cells(of[0]) & ~cells(of[1]);
    case Op::kIntersection:
      return cells(of[0]) & cells(of[1]);
    case Op::kComplement:
      return all_but(cells(of[0]));
    case Op::kEmpty:
      return empty();
    case Op::kOccupied:
      return occupied();
    case Op::kOwn:
      return owned_by(seat_);
    case Op::kEnemy:
      return occupied() & ~owned_by(seat_) & ~owned_by(kNeutral);
    case Op::kNeutral:
      return owned_by(kNeutral);
    case Op::kKind:
      return of_kind(expression.number);
    case Op::kHolding:
      return holding(number(of[0]), number(of[1]));
    case Op::kFrom:
      return only(scene_.deed.from);
    case Op::kTo:
      return only(scene_.deed.to);
    case Op::kChosen:
      return only(scene_.deed.chosen);
    case Op::kLast:
      return only(scene_.last);
    case Op::kBeside:
      return beside(cells(of[0]), directions(of[1]));
    case Op::kSight:
      return sight(cells(of[0]), directions(of[1]));
    case Op::kGroup:
      return group(cells(of[0]), cells(of[1]), directions(of[2]));
    case Op::kSurrounded:
      return surrounded(cells(of[0]), directions(of[1]));
    case Op::kLine:
      return cells(of[0]) & completing(of);
    case Op::kCompleting:
      return completing(of);
    case Op::kFlanked:
      return flanked(of);
    case Op::kFlanking:
      return flanking(of);
    case Op::kMirrored:
      return mirrored(cells(of[0]));
    default:
      return fixed_cells(expression);
  }
}

template <class Coordinate>
Cells View::band(const Arguments& range, int count, Coordinate coordinate) const {
  const auto from_the_start = [&](int place) { return place < 0 ? count + 1 + place : place; };
  const int first = from_the_start(number(range[0]));
  const int last = from_the_start(number(range[1]));
  return board_.where(
      [&](int cell) { return first <= coordinate(cell) && coordinate(cell) <= last; });
}

Cells View::fixed_cells(const Expression& expression) const {
  const Arguments& of = expression.arguments;
  const Grid& grid = board_.grid();
  const auto row = [&](int cell) { return board_.point(cell).row + 1; };
  const auto column = [&](int cell) { return board_.point(cell).column + 1; };
  switch (expression.op) {
    case Op::kCellList:
      return board_.where([&](int cell) { return has(expression.points, board_.point(cell)); });
    case Op::kBoard:
      return all_but({});
    case Op::kNone:
      return {};
    case Op::kDark:
      return board_.where([&](int cell) { return (row(cell) + column(cell)) % 2 == 0; });
    case Op::kRow:
      return band(of, grid.rows, row);
    case Op::kColumn:
      return band(of, grid.columns, column);
    case Op::kRank: {
      const Ranks& ranks = board_.ranks(seat_);
      return band(of, ranks.count, [&](int cell) { return ranks.by_cell[cell]; });
    }
    case Op::kCell:
      return only(grid.index_of({number(of[0]) - 1, number(of[1]) - 1}));
    case Op::kRim:
      return rim();
    case Op::kEdge:
      return edge(directions(of[0]));
    case Op::kNth:
      return nth(of[0], number(of[1]));
    default:
      throw std::logic_error("the reference does not know these cells");
  }
}

int View::number(const Expression& expression) const {
  constexpr std::int64_t kLargest = 1'000'000'000;
  const Arguments& of = expression.arguments;
  switch (expression.op) {
    case Op::kNumber:
      return expression.number;
    case Op::kTheir:
      return next_seat().number(of[0]);
    case Op::kCount:
      return static_cast<int>(cells(of[0]).count());
    case Op::kSeeds:
      return seeds(cells(of[0]));
    case Op::kGroups:
      return static_cast<int>(groups(cells(of[0]), directions(of[1])).size());
    case Op::kHand:
      return hand(of);
    case Op::kScore:
      return scene_.scores[seat_];
    case Op::kCaptured:
      return scene_.deed.captured;
    case Op::kMoves:
      return scene_.moves;
    case Op::kIdle:
      return scene_.idle;
    case Op::kThrow:
      return scene_.thrown.value_or(0);
    case Op::kSeat:
      return seat_;
    default:
      return static_cast<int>(std::clamp(
          arithmetic(expression.op, number(of.at(0)), number(of.at(1))), -kLargest, kLargest));
  }
}

bool View::holds(const Expression& expression) const {
  const Arguments& of = expression.arguments;
  switch (expression.op) {
    case Op::kNumber:
      return expression.number != 0;
    case Op::kTheir:
      return next_seat().holds(of[0]);
    case Op::kAny:
      return cells(of[0]).any();
    case Op::kOr:
      return holds(of[0]) || holds(of[1]);
    case Op::kAnd:
      return holds(of[0]) && holds(of[1]);
    case Op::kNot:
      return !holds(of[0]);
    case Op::kEqual:
      return number(of[0]) == number(of[1]);
    case Op::kUnequal:
      return number(of[0]) != number(of[1]);
    case Op::kLess:
      return number(of[0]) < number(of[1]);
    case Op::kAtMost:
      return number(of[0]) <= number(of[1]);
    case Op::kGreater:
      return number(of[0]) > number(of[1]);
    case Op::kAtLeast:
      return number(of[0]) >= number(of[1]);
    case Op::kConnects:
      return connects(of);
    case Op::kOneGroup:
      return groups(cells(of[0]), directions(of[1])).size() == 1;
    case Op::kStuck:
      return scene_.stuck;
    case Op::kAllStuck:
      return scene_.all_stuck;
    case Op::kRepeated:
      return scene_.repeated;
    default:
      throw std::logic_error("the reference does not know this condition");
  }
}

Cells View::occupied() const {
  return board_.where([&](int cell) { return scene_.pieces[cell].has_value(); });
}

Cells View::owned_by(Seat owner) const {
  return board_.where(
      [&](int cell) { return scene_.pieces[cell] && scene_.pieces[cell]->owner == owner; });
}

Cells View::of_kind(int kind) const {
  return board_.where(
      [&](int cell) { return scene_.pieces[cell] && scene_.pieces[cell]->kind == kind; });
}

Cells View::all_but(const Cells& some) const {
  return board_.where([&](int cell) { return !some[cell]; });
}

Cells View::nth(const Expression& track, int place) const {
  std::vector<int> path = board_.path(track, seat_);
  if (path.size() > 1 && path.front() == path.back()) {
    path.pop_back();
  }
  return place >= 1 && place <= std::ssize(path) ? only(path[place - 1]) : Cells();
}

Cells View::rim() const {
  static const Expression every_way{.op = Op::kPhrase, .word = "all"};
  const Directions& ways = directions(every_way);
  return board_.where([&](int cell) {
    return std::ranges::any_of(ways,
                               [&](const Direction& way) { return way.next[cell] == kNoCell; });
  });
}

Cells View::edge(const Directions& ways) const {
  return board_.where([&](int cell) {
    return std::ranges::all_of(ways,
                               [&](const Direction& way) { return way.next[cell] == kNoCell; });
  });
}

Cells View::holding(int least, int most) const {
  return board_.where(
      [&](int cell) { return least <= scene_.seeds[cell] && scene_.seeds[cell] <= most; });
}

Cells View::beside(const Cells& some, const Directions& ways) const {
  Cells reached;
  for (const int cell : board_.members(some)) {
    for (const Direction& way : ways) {
      reached |= only(way.next[cell]);
    }
  }
  return reached;
}

Cells View::around(const Cells& some, const Directions& ways) const {
  Cells reached;
  for (const int cell : board_.members(some)) {
    for (const Direction& way : ways) {
      reached |= only(way.next[cell]) | only(way.previous[cell]);
    }
  }
  return reached;
}

Cells View::sight(const Cells& some, const Directions& ways) const {
  Cells seen;
  for (const int start : board_.members(some)) {
    for (const Direction& way : ways) {
      for (const int cell : ray(start, way.next)) {
        seen.set(cell);
        if (scene_.pieces[cell]) {
          break;
        }
      }
    }
  }
  return seen;
}

Cells View::group(const Cells& some, const Cells& among, const Directions& ways) const {
  Cells reached;
  for (Cells fresh = some & among; fresh.any(); fresh = beside(fresh, ways) & among & ~reached) {
    reached |= fresh;
  }
  return reached;
}

std::vector<Cells> View::groups(Cells some, const Directions& ways) const {
  std::vector<Cells> found;
  for (const int cell : board_.members(some)) {
    if (some[cell]) {
      Cells& joined = found.emplace_back();
      for (Cells fresh = only(cell); fresh.any(); fresh = around(fresh, ways) & some) {
        joined |= fresh;
        some &= ~fresh;
      }
    }
  }
  return found;
}

Cells View::surrounded(const Cells& some, const Directions& ways) const {
  const Cells liberties = empty();
  Cells dead;
  for (const Cells& joined : groups(some, ways)) {
    if ((around(joined, ways) & liberties).none()) {
      dead |= joined;
    }
  }
  return dead;
}

Cells View::completing(const Arguments& arguments) const {
  const Cells some = cells(arguments[0]);
  const int length = number(arguments[1]);
  const Directions& ways = directions(arguments[2]);
  return board_.where([&](int cell) {
    return length <= 1 || std::ranges::any_of(ways, [&](const Direction& way) {
             return line_length(cell, some, way) >= length;
           });
  });
}

std::vector<Cells> View::flanked_from(const Cells& starts, const Arguments& arguments) const {
  const Cells some = cells(arguments[0]);
  const Cells by = cells(arguments[1]);
  const int length = number(arguments[2]);
  const Directions& ways = directions(arguments[3]);
  std::vector<Cells> runs(board_.size());
  for (const int start : board_.members(starts)) {
    for (const Direction& way : ways) {
      runs[start] |= flanked_run(start, way, some, by, length);
    }
  }
  return runs;
}

Cells View::flanked(const Arguments& arguments) const {
  const int to = scene_.deed.to;
  return to == kNoCell ? Cells() : flanked_from(only(to), arguments)[to];
}

Cells View::flanking(const Arguments& arguments) const {
  const std::vector<Cells> runs = flanked_from(all_but({}), arguments);
  return board_.where([&](int cell) { return runs[cell].any(); });
}

Cells View::mirrored(const Cells& some) const {
  return board_.where([&](int cell) {
    const auto [column, row] = board_.point(cell);
    return is_in(board_.grid().index_of({row, column}), some);
  });
}

int View::seeds(const Cells& some) const {
  int total = 0;
  for (const int cell : board_.members(some)) {
    total += scene_.seeds[cell];
  }
  return total;
}

int View::hand(const Arguments& kind) const {
  const std::vector<int>& held = scene_.hands[seat_];
  return kind.empty() ? std::accumulate(held.begin(), held.end(), 0) : held[kind[0].number];
}

bool View::connects(const Arguments& arguments) const {
  const Cells a = cells(arguments[1]);
  const Cells b = cells(arguments[2]);
  const Cells c = cells(arguments[3]);
  return std::ranges::any_of(
      groups(cells(arguments[0]), directions(arguments[4])), [&](const Cells& joined) {
        return (joined & a).any() && (joined & b).any() && (joined & c).any();
      });
}

}  // namespace ludolab::reference::language
