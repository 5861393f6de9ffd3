#include "ludolab/core/games/composed/bounds.hpp"

#include <algorithm>

namespace ludolab::composed {
namespace {

int widest_sight(const CompiledRules& rules, const Ways& ways) {
  int widest = 0;
  rules.board.for_each([&](int cell) {
    int seen = 0;
    for (const Direction* direction : ways.directions) {
      seen += direction->lengths[cell];
    }
    widest = std::max(widest, seen);
  });
  return widest;
}

}  // namespace

std::vector<Content> all_contents(const CompiledRules& rules) {
  std::vector<Content> contents = rules.pieces;
  contents.insert(contents.begin(), Content());
  return contents;
}

Bounds bounds_of(const CompiledRules& rules, const Node& cells, Content content) {
  if (cells.op == Op::kPlane) {
    const WideCells exact =
        rules.is_in_plane(content, cells.index) ? cells.keep ^ cells.flip : cells.flip;
    return {exact, exact};
  }
  if (cells.op != Op::kIntersection && cells.op != Op::kUnion && cells.op != Op::kDifference) {
    return {{}, rules.board};
  }
  const Bounds a = bounds_of(rules, *cells.operands[0], content);
  const Bounds b = bounds_of(rules, *cells.operands[1], content);
  if (cells.op == Op::kDifference) {
    return {a.surely - b.possibly, a.possibly - b.surely};
  }
  return cells.op == Op::kUnion ? Bounds{a.surely | b.surely, a.possibly | b.possibly}
                                : Bounds{a.surely & b.surely, a.possibly & b.possibly};
}

bool is_local(const CompiledRules& rules, const Node& cells) {
  return std::ranges::all_of(all_contents(rules), [&](Content content) {
    const Bounds bounds = bounds_of(rules, cells, content);
    return bounds.surely == bounds.possibly;
  });
}

bool may_meet(const CompiledRules& rules, const Node& one, const Node& other) {
  return std::ranges::any_of(all_contents(rules), [&](Content content) {
    return bounds_of(rules, one, content).possibly.meets(bounds_of(rules, other, content).possibly);
  });
}

bool may_be_occupied(const CompiledRules& rules, const Node& cells) {
  return std::ranges::any_of(
      rules.pieces, [&](Content piece) { return bounds_of(rules, cells, piece).possibly.any(); });
}

int most_cells(const CompiledRules& rules, const Node& cells) {
  const int all = rules.board.count();
  const auto of_operand = [&](int index) { return most_cells(rules, *cells.operands[index]); };
  switch (cells.op) {
    case Op::kPlane:
      return (cells.keep | cells.flip).count();
    case Op::kFrom:
    case Op::kTo:
    case Op::kChosen:
    case Op::kLast:
      return 1;
    case Op::kDifference:
    case Op::kLine:
      return of_operand(0);
    case Op::kIntersection:
      return std::min(of_operand(0), of_operand(1));
    case Op::kElse:
      return std::max(of_operand(0), of_operand(1));
    case Op::kUnion:
      return std::min(all, of_operand(0) + of_operand(1));
    case Op::kBeside:
      return std::min(all, of_operand(0) * static_cast<int>(cells.ways->directions.size()));
    case Op::kSight:
      return std::min(all, of_operand(0) * widest_sight(rules, *cells.ways));
    default:
      return all;
  }
}

}  // namespace ludolab::composed
