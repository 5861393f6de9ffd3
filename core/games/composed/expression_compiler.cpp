#include "ludolab/core/games/composed/expression_compiler.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "ludolab/core/board/directions.hpp"
#include "ludolab/core/games/composed/bounds.hpp"
#include "ludolab/core/games/composed/interpreter.hpp"

namespace ludolab::composed {
namespace {

bool is_set_operator(Op op) {
  return op == Op::kIntersection || op == Op::kUnion || op == Op::kDifference;
}

Type type_of_node(Op op) {
  switch (op) {
    case Op::kCount:
    case Op::kGroups:
    case Op::kAdd:
    case Op::kSubtract:
    case Op::kMultiply:
    case Op::kDivide:
    case Op::kRemainder:
      return Type::kNumber;
    case Op::kOr:
    case Op::kAnd:
    case Op::kNot:
    case Op::kEqual:
    case Op::kLess:
    case Op::kAtMost:
    case Op::kConnects:
    case Op::kOneGroup:
      return Type::kCondition;
    default:
      return Type::kCells;
  }
}

bool constant_holds(const Node& node) {
  return node.op == Op::kNumber ? node.number != 0 : node.flip.any();
}

}  // namespace

const Node* ExpressionCompiler::compile(const Expression& expression) {
  const std::vector<Expression>& arguments = expression.arguments;
  switch (expression.op) {
    case Op::kNumber:
      return constant(expression.number);
    case Op::kCellList:
      return constant(rules_.grid().cells_of(expression.points));
    case Op::kKind:
      return of_kind(expression.number);
    case Op::kRegion:
      return compile(arguments[arguments.size() > 1 ? seat_ : 0]);
    case Op::kAny:
      return compile(arguments[0]);
    case Op::kTheir:
      return for_seat(next_seat()).compile(arguments[0]);
    default:
      return expression.op < Op::kBoard ? operation(expression) : fixed_cells(expression);
  }
}

const Node* ExpressionCompiler::condition(const Expression& expression) {
  const Node* const node = compile(expression);
  return node->is_constant() && constant_holds(*node) ? nullptr : node;
}

const Node* ExpressionCompiler::operation(const Expression& expression) {
  const Node* const left = compile(expression.arguments.front());
  if (expression.op == Op::kNot) {
    return apply(Op::kNot, left, nullptr);
  }
  if (expression.op == Op::kComplement) {
    return apply(Op::kDifference, constant(rules_.board), left);
  }
  const Node* const right = compile(expression.arguments.back());
  switch (expression.op) {
    case Op::kUnequal:
      return apply(Op::kNot, apply(Op::kEqual, left, right), nullptr);
    case Op::kGreater:
      return apply(Op::kLess, right, left);
    case Op::kAtLeast:
      return apply(Op::kAtMost, right, left);
    default:
      return apply(expression.op, left, right);
  }
}

const Node* ExpressionCompiler::fixed_cells(const Expression& expression) {
  const Grid& grid = rules_.grid();
  const std::vector<Expression>& arguments = expression.arguments;
  switch (expression.op) {
    case Op::kBoard:
      return constant(rules_.board);
    case Op::kNone:
      return constant(WideCells());
    case Op::kDark:
      return cells_where([](Point point) { return (point.column + point.row) % 2 == 0; });
    case Op::kRow:
      return numbered(expression, &Point::row);
    case Op::kColumn:
      return numbered(expression, &Point::column);
    case Op::kRank:
      return numbered(expression, [&](Point point) {
        return dot(grid.spot_of(point), grid.spot_of(rules_.source().headings[seat_]));
      });
    case Op::kCell: {
      const Point named = {value_of(arguments[0]) - 1, value_of(arguments[1]) - 1};
      return cells_where([&](Point point) { return point == named; });
    }
    case Op::kRim: {
      WideCells inner = rules_.board;
      for (const Point way : directions_in("all", grid, {})) {
        inner &= step(rules_.board, *rules_.geometry.compass(way));
      }
      return constant(rules_.board - inner);
    }
    case Op::kEdge: {
      WideCells edge = rules_.board;
      std::ranges::for_each(ways(arguments[0])->shifts,
                            [&](const Shift& shift) { edge -= shift.sources; });
      return constant(edge);
    }
    case Op::kNth: {
      const std::vector<Point> cells = track(arguments[0]);
      const int length = static_cast<int>(in_order(cells).size());
      const int place = value_of(arguments[1]);
      return cells_where(
          [&](Point point) { return place >= 1 && place <= length && point == cells[place - 1]; });
    }
    default:
      return word(expression);
  }
}

const Node* ExpressionCompiler::word(const Expression& expression) {
  const std::vector<Expression>& arguments = expression.arguments;
  const auto all_of = [&](Op op, const Node* total, int count, const auto& part) {
    for (int index = 0; index < count; ++index) {
      total = part(index) == nullptr ? total : apply(op, total, part(index));
    }
    return total;
  };
  switch (expression.op) {
    case Op::kEmpty:
      return plane(kEmptyPlane);
    case Op::kOccupied:
      return occupied();
    case Op::kOwn:
      return plane(plane_of(seat_));
    case Op::kEnemy:
      return all_of(Op::kUnion, constant(WideCells()), rules_.seats,
                    [&](Seat seat) { return seat == seat_ ? nullptr : plane(plane_of(seat)); });
    case Op::kNeutral:
      return all_of(Op::kUnion, constant(WideCells()), rules_.kinds,
                    [&](int kind) { return rules_.is_neutral(kind) ? of_kind(kind) : nullptr; });
    case Op::kHolding:
      return holding(value_of(arguments[0]), value_of(arguments[1]));
    case Op::kHand:
      return all_of(Op::kAdd, constant(0), rules_.kinds, [&](int kind) {
        return arguments.empty() || arguments[0].number == kind ? hand(kind) : nullptr;
      });
    case Op::kThrow:
      return constant(throw_sum_);
    case Op::kSeat:
      return constant(seat_);
    default:
      return arguments.empty() ? add({.op = expression.op, .index = seat_}) : function(expression);
  }
}

const Node* ExpressionCompiler::function(const Expression& expression) {
  const std::vector<Expression>& arguments = expression.arguments;
  Geometry& geometry = rules_.geometry;
  const Node* const cells = compile(arguments.front());
  Node node{.op = expression.op, .operands = {cells}};
  if (arguments.back().type == Type::kDirections) {
    node.ways = ways(arguments.back());
  }
  const auto both_ways = [&] { return geometry.both_ways(*ways(arguments.back())); };
  switch (expression.op) {
    case Op::kSeeds:
      return add(node);
    case Op::kMirrored:
      node.ways = geometry.transposition();
      node.operands[1] = cells_where([](Point point) { return point.column == point.row; });
      break;
    case Op::kSight:
      node.operands[1] = plane(kEmptyPlane);
      break;
    case Op::kGroup:
      node.operands[1] = compile(arguments[1]);
      break;
    case Op::kSurrounded:
      node.ways = both_ways();
      node.operands[1] = plane(kEmptyPlane);
      break;
    case Op::kLine:
    case Op::kCompleting:
      node.number = value_of(arguments[1]);
      if (node.number <= 1) {
        return expression.op == Op::kLine ? cells : constant(rules_.board);
      }
      node.ways = both_ways();
      node.lines = geometry.lines(*node.ways, node.number);
      break;
    case Op::kFlanked:
    case Op::kFlanking:
      node.operands[1] = compile(arguments[1]);
      node.operands[2] = expression.op == Op::kFlanked ? add({.op = Op::kTo}) : nullptr;
      node.number = value_of(arguments[2]);
      if (node.number < 0) {
        return constant(WideCells());
      }
      break;
    case Op::kConnects: {
      const Node* const second = compile(arguments[2]);
      const Node* const third = compile(arguments[3]);
      const bool repeats =
          second->is_constant() && third->is_constant() && second->flip == third->flip;
      node.operands = {cells, compile(arguments[1]), second, repeats ? nullptr : third};
    }
      [[fallthrough]];
    case Op::kGroups:
    case Op::kOneGroup:
      node.ways = both_ways();
      break;
    default:
      break;
  }
  return folded(node);
}

const Ways* ExpressionCompiler::ways(const Expression& directions) {
  Geometry& geometry = rules_.geometry;
  if (directions.op == Op::kTheir) {
    return for_seat(next_seat()).ways(directions.arguments[0]);
  }
  std::vector<const Direction*> all;
  if (directions.op == Op::kTrack) {
    all.push_back(geometry.along(track(directions)));
  } else if (directions.op == Op::kPhrase) {
    for (const Point way :
         directions_in(directions.word, rules_.grid(), rules_.source().headings[seat_])) {
      all.push_back(geometry.compass(way));
    }
  }
  for (const Expression& part : directions.arguments) {
    std::ranges::copy(ways(part)->directions, std::back_inserter(all));
  }
  return geometry.ways(all);
}

std::vector<Point> ExpressionCompiler::track(const Expression& name) const {
  if (name.op == Op::kTheir) {
    return for_seat(next_seat()).track(name.arguments[0]);
  }
  std::vector<Point> cells =
      std::ranges::find(rules_.source().tracks, name.word, &Track::name)->by_seat[seat_];
  if (name.number == 1) {
    std::ranges::reverse(cells);
  }
  return cells;
}

const Node* ExpressionCompiler::constant(const WideCells& cells) {
  return add({.op = Op::kPlane, .flip = cells});
}

const Node* ExpressionCompiler::constant(int number) { return add({.number = number}); }

const Node* ExpressionCompiler::plane(int index) {
  return add({.op = Op::kPlane, .index = index, .keep = rules_.board});
}

const Node* ExpressionCompiler::occupied() {
  return add({.op = Op::kPlane, .index = kEmptyPlane, .keep = rules_.board, .flip = rules_.board});
}

const Node* ExpressionCompiler::of_kind(int kind) {
  return rules_.kinds > 1 ? plane(rules_.kind_plane(kind)) : occupied();
}

const Node* ExpressionCompiler::holding(int least, int most) {
  return add({.op = Op::kHolding,
              .index = rules_.seed_cells,
              .number = least,
              .most = most,
              .keep = rules_.board});
}

const Node* ExpressionCompiler::hand(int kind) {
  return rules_.source().kinds[kind].hand.empty()
             ? constant(0)
             : add({.op = Op::kHand, .index = rules_.hand_index(seat_, kind)});
}

const Node* ExpressionCompiler::beside(const Node* cells, const Ways* ways) {
  return folded({.op = Op::kBeside, .operands = {cells}, .ways = ways});
}

const Node* ExpressionCompiler::apply(Op op, const Node* left, const Node* right) {
  const auto is = [](const Node* node, const WideCells& cells) {
    return node->is_constant() && node->flip == cells;
  };
  if (op == Op::kAnd || op == Op::kOr) {
    for (const auto& [one, other] : {std::pair(left, right), std::pair(right, left)}) {
      if (one->is_constant()) {
        return constant_holds(*one) == (op == Op::kOr) ? one : other;
      }
    }
  }
  if (op == Op::kIntersection && (is(left, rules_.board) || is(right, rules_.board))) {
    return is(left, rules_.board) ? right : left;
  }
  if ((op == Op::kAdd && left->is_constant() && left->number == 0) ||
      (op == Op::kUnion && is(left, {}))) {
    return right;
  }
  const Node node{.op = op, .operands = {left, right}};
  return is_set_operator(op) ? as_leaf(node) : folded(node);
}

const Node* ExpressionCompiler::add(const Node& node) { return &rules_.nodes.emplace_back(node); }

const Node* ExpressionCompiler::cells_where(const std::function<bool(Point)>& test) {
  std::vector<Point> points;
  std::ranges::copy_if(rules_.grid().points, std::back_inserter(points), test);
  return constant(rules_.grid().cells_of(points));
}

/// Numbers the levels of `height` from 1, or from -1 at the other end, and selects a range of them.
const Node* ExpressionCompiler::numbered(const Expression& range,
                                         const std::function<double(Point)>& height) {
  const Grid& grid = rules_.grid();
  const auto level_of = [&](Point point) { return std::lround(height(point) * 1000); };
  // On squares, a row or a column of holes still has its number.
  std::set<long> levels;
  for (const Point point : grid.hexagonal&& range.op == Op::kRank
                               ? grid.points
                               : Grid::rectangle(grid.columns, grid.rows).points) {
    levels.insert(level_of(point));
  }
  const auto bound = [&](const Expression& argument) {
    const int number = value_of(argument);
    return number < 0 ? number + 1 + static_cast<int>(levels.size()) : number;
  };
  const int first = bound(range.arguments[0]);
  const int last = bound(range.arguments[1]);
  return cells_where([&](Point point) {
    const auto number = 1 + std::distance(levels.begin(), levels.find(level_of(point)));
    return number >= first && number <= last;
  });
}

const Node* ExpressionCompiler::folded(const Node& node) {
  if (!std::ranges::all_of(node.operands,
                           [](const Node* one) { return one == nullptr || one->is_constant(); })) {
    return add(node);
  }
  const Interpreter interpreter(rules_.start);
  switch (type_of_node(node.op)) {
    case Type::kNumber:
      return constant(interpreter.number(&node));
    case Type::kCondition:
      return constant(interpreter.holds(&node) ? 1 : 0);
    default:
      return constant(interpreter.cells(&node));
  }
}

const Node* ExpressionCompiler::as_leaf(const Node& node) {
  if (!is_local(rules_, node)) {
    return add(node);
  }
  const std::vector<Content> contents = all_contents(rules_);
  for (int index = 0; index < rules_.planes; ++index) {
    std::array<std::optional<WideCells>, 2> sides;  // outside the plane, and in it
    if (std::ranges::all_of(contents, [&](Content content) {
          const WideCells cells = bounds_of(rules_, node, content).surely;
          std::optional<WideCells>& side = sides[rules_.is_in_plane(content, index) ? 1 : 0];
          side = side.value_or(cells);
          return *side == cells;
        })) {
      const WideCells outside = sides[0].value_or(WideCells());
      return add({.op = Op::kPlane,
                  .index = index,
                  .keep = outside ^ sides[1].value_or(outside),
                  .flip = outside});
    }
  }
  return add(node);
}

}  // namespace ludolab::composed
