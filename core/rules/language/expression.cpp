#include "ludolab/core/rules/language/expression.hpp"

#include <algorithm>
#include <stdexcept>

namespace ludolab::composed {
namespace {

std::int64_t calculate_exactly(Op op, std::int64_t left, std::int64_t right) {
  const auto truth = [](bool holds) { return holds ? 1 : 0; };
  switch (op) {
    case Op::kOr:
      return truth(left != 0 || right != 0);
    case Op::kAnd:
      return truth(left != 0 && right != 0);
    case Op::kNot:
      return truth(left == 0);
    case Op::kEqual:
      return truth(left == right);
    case Op::kUnequal:
      return truth(left != right);
    case Op::kLess:
      return truth(left < right);
    case Op::kAtMost:
      return truth(left <= right);
    case Op::kGreater:
      return truth(left > right);
    case Op::kAtLeast:
      return truth(left >= right);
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
      throw std::logic_error("the operator does not take numbers");
  }
}

}  // namespace

bool Expression::uses(Op wanted) const {
  return op == wanted ||
         std::ranges::any_of(arguments, [&](const Expression& part) { return part.uses(wanted); });
}

std::span<const Function> functions() {
  using enum Type;
  using enum Known;
  constexpr Parameter kSet = {kCells, ""};
  constexpr Parameter kN = {kNumber, ""};
  constexpr Parameter kUpTo = {kNumber, "="};
  constexpr Parameter kWays = {kDirections, "all"};
  constexpr Parameter kBy = {kCells, "own"};
  constexpr Parameter kRun = {kNumber, "0"};
  // `count` and `groups` wait for the position even if their cells are fixed, so that every number
  // that is known earlier is plain arithmetic.
  static const std::vector<Function> table = {
      {"board", Op::kBoard, kCells, kAtStart, {}},
      {"none", Op::kNone, kCells, kAtStart, {}},
      {"dark", Op::kDark, kCells, kAtStart, {}},
      {"row", Op::kRow, kCells, kAtStart, {kN, kUpTo}},
      {"column", Op::kColumn, kCells, kAtStart, {kN, kUpTo}},
      {"rank", Op::kRank, kCells, kAtStart, {kN, kUpTo}},
      {"cell", Op::kCell, kCells, kAtStart, {kN, kN}},
      {"rim", Op::kRim, kCells, kAtStart, {}},
      {"edge", Op::kEdge, kCells, kAtStart, {{kDirections, ""}}},
      {"nth", Op::kNth, kCells, kAtStart, {{kDirections, ""}, kN}},
      {"empty", Op::kEmpty, kCells, kInPosition, {}},
      {"occupied", Op::kOccupied, kCells, kInPosition, {}},
      {"own", Op::kOwn, kCells, kInPosition, {}},
      {"enemy", Op::kEnemy, kCells, kInPosition, {}},
      {"neutral", Op::kNeutral, kCells, kInPosition, {}},
      {"holding", Op::kHolding, kCells, kInPosition, {kN, kUpTo}},
      {"from", Op::kFrom, kCells, kAfterMove, {}},
      {"to", Op::kTo, kCells, kAfterMove, {}},
      {"chosen", Op::kChosen, kCells, kAfterMove, {}},
      {"last", Op::kLast, kCells, kInPosition, {}},
      {"beside", Op::kBeside, kCells, kAtStart, {kSet, kWays}},
      {"sight", Op::kSight, kCells, kInPosition, {kSet, kWays}},
      {"group", Op::kGroup, kCells, kAtStart, {kSet, kSet, kWays}},
      {"surrounded", Op::kSurrounded, kCells, kInPosition, {kSet, kWays}},
      {"line", Op::kLine, kCells, kAtStart, {kSet, kN, kWays}},
      {"completing", Op::kCompleting, kCells, kAtStart, {kSet, kN, kWays}},
      {"flanked", Op::kFlanked, kCells, kAfterMove, {kSet, kBy, kRun, kWays}},
      {"flanking", Op::kFlanking, kCells, kInPosition, {kSet, kBy, kRun, kWays}},
      {"mirrored", Op::kMirrored, kCells, kAtStart, {kSet}},
      {"count", Op::kCount, kNumber, kInPosition, {kSet}},
      {"seeds", Op::kSeeds, kNumber, kInPosition, {kSet}},
      {"groups", Op::kGroups, kNumber, kInPosition, {kSet, kWays}},
      {"hand", Op::kHand, kNumber, kInPosition, {}},
      {"score", Op::kScore, kNumber, kInPosition, {}},
      {"captured", Op::kCaptured, kNumber, kAfterMove, {}},
      {"moves", Op::kMoves, kNumber, kInPosition, {}},
      {"idle", Op::kIdle, kNumber, kInPosition, {}},
      {"throw", Op::kThrow, kNumber, kAfterThrow, {}},
      {"seat", Op::kSeat, kNumber, kAtStart, {}},
      {"connects",
       Op::kConnects,
       kCondition,
       kInPosition,
       {kSet, kSet, kSet, {kCells, "="}, kWays}},
      {"one-group", Op::kOneGroup, kCondition, kInPosition, {kSet, kWays}},
      {"stuck", Op::kStuck, kCondition, kInEnding, {}},
      {"all-stuck", Op::kAllStuck, kCondition, kInEnding, {}},
      {"repeated", Op::kRepeated, kCondition, kInEnding, {}}};
  return table;
}

int calculate(Op op, int left, int right) {
  return static_cast<int>(
      std::clamp<std::int64_t>(calculate_exactly(op, left, right), -kLargestValue, kLargestValue));
}

int value_for(const Expression& number, int seat, int seats, int thrown) {
  switch (number.op) {
    case Op::kNumber:
      return number.number;
    case Op::kSeat:
      return seat;
    case Op::kThrow:
      return thrown;
    case Op::kTheir:
      return value_for(number.arguments.front(), (seat + 1) % seats, seats, thrown);
    default:
      return calculate(number.op, value_for(number.arguments.front(), seat, seats, thrown),
                       value_for(number.arguments.back(), seat, seats, thrown));
  }
}

}  // namespace ludolab::composed
