#pragma once

#include "ludolab/core/games/composed/enclosure.hpp"
#include "ludolab/core/games/composed/lines.hpp"
#include "ludolab/core/games/composed/program.hpp"

namespace ludolab::composed {

/// What an expression knows besides the position.
struct Circumstances {
  int from = kNoCell;
  int to = kNoCell;
  int chosen = kNoCell;
  int captured = 0;
  bool stuck = false;
  bool all_stuck = false;
  bool repeated = false;
};

/// Evaluates compiled expressions. Leaves are inlined, so that only operators cost a call.
template <int kBits>
class Interpreter : public Circumstances {
  using Cells = Bitboard<kBits>;

 public:
  explicit Interpreter(const State<kBits>& state, Circumstances circumstances = {})
      : Circumstances(circumstances), state_(state) {}

  [[nodiscard, gnu::always_inline]] Cells cells(const Node* node) const {
    if (node->op != Op::kPlane) {
      return compound_cells(*node);
    }
    return (state_.planes[node->index] & narrow<kBits>(node->keep)) ^ narrow<kBits>(node->flip);
  }

  [[nodiscard, gnu::always_inline]] int number(const Node* node) const {
    return node->op == Op::kNumber ? node->number : compound_number(*node);
  }

  /// Cells hold if there are any, and a null condition always does.
  [[nodiscard, gnu::always_inline]] bool holds(const Node* node) const {
    return node == nullptr || (node->op == Op::kPlane ? cells(node).any() : compound_holds(*node));
  }

  /// The same, with the commonest ending inlined.
  [[nodiscard]] bool ending_holds(const Node* node) const {
    return node != nullptr && node->op == Op::kLine
               ? has_line(cells(node->operands[0]), *node->lines)
               : holds(node);
  }

 private:
  [[nodiscard, gnu::noinline, gnu::flatten]] Cells compound_cells(const Node& node) const {
    const auto& [first, second, third, fourth] = node.operands;
    switch (node.op) {
      case Op::kIntersection:
        return cells(first) & cells(second);
      case Op::kUnion:
        return cells(first) | cells(second);
      case Op::kDifference:
        return cells(first) - cells(second);
      case Op::kBeside:
        return step(cells(first), *node.ways);
      case Op::kFlanked:
        return Enclosure(cells(first), cells(second), node.number)
            .flanked(cells(third), *node.ways);
      case Op::kFlanking:
        return Enclosure(cells(first), cells(second), node.number).flanking(*node.ways);
      case Op::kFrom:
        return cell_or_none<kBits>(from);
      case Op::kTo:
        return cell_or_none<kBits>(to);
      case Op::kChosen:
        return cell_or_none<kBits>(chosen);
      case Op::kLast:
        return cell_or_none<kBits>(state_.last);
      default:
        return function_cells(node);
    }
  }

  /// These need many registers, which the simple operators should not have to save.
  [[nodiscard, gnu::noinline, gnu::flatten]] Cells function_cells(const Node& node) const {
    if (node.op == Op::kHolding) {
      return holding(node);
    }
    const auto& [first, second, third, fourth] = node.operands;
    const Cells these = cells(first);
    switch (node.op) {
      case Op::kElse:
        return these.any() ? these : cells(second);
      case Op::kSight:
        return seen_from(these, cells(second), *node.ways);
      case Op::kGroup: {
        const Cells among = cells(second);
        return flood(these & among, among, *node.ways);
      }
      case Op::kSurrounded:
        return these - flood(step(cells(second), *node.ways) & these, these, *node.ways);
      case Op::kMirrored:
        return step(these, *node.ways) | (these & cells(second));
      case Op::kLine:
        return cells_in_lines(these, *node.lines);
      default:
        return completing(these, *node.lines);
    }
  }

  [[nodiscard, gnu::noinline]] int compound_number(const Node& node) const {
    const auto& [first, second, third, fourth] = node.operands;
    int total = 0;
    switch (node.op) {
      case Op::kCount:
        return cells(first).count();
      case Op::kSeeds:
        cells(first).for_each([&](int cell) { total += state_.seeds[cell]; });
        return total;
      case Op::kGroups:
        return count_groups(cells(first), *node.ways);
      case Op::kHand:
        return state_.hands[node.index];
      case Op::kScore:
        return state_.scores[node.index];
      case Op::kCaptured:
        return captured;
      case Op::kMoves:
        return state_.moves;
      case Op::kIdle:
        return state_.idle;
      default:
        return calculate(node.op, number(first), number(second));
    }
  }

  [[nodiscard, gnu::noinline]] bool compound_holds(const Node& node) const {
    const auto& [first, second, third, fourth] = node.operands;
    switch (node.op) {
      case Op::kNumber:
        return node.number != 0;
      case Op::kOr:
        return holds(first) || holds(second);
      case Op::kAnd:
        return holds(first) && holds(second);
      case Op::kNot:
        return !holds(first);
      case Op::kEqual:
        return number(first) == number(second);
      case Op::kLess:
        return number(first) < number(second);
      case Op::kAtMost:
        return number(first) <= number(second);
      case Op::kConnects:
        return connects(node);
      case Op::kOneGroup:
        return is_one_group(cells(first), *node.ways);
      case Op::kStuck:
        return stuck;
      case Op::kAllStuck:
        return all_stuck;
      case Op::kRepeated:
        return repeated;
      default:
        return compound_cells(node).any();
    }
  }

  /// Two differences are negative for a count within the range, which takes no branch.
  [[nodiscard]] Cells holding(const Node& node) const {
    std::uint64_t pits = 0;
    for (int cell = 0; cell < node.index; ++cell) {
      const int seeds = state_.seeds[cell];
      pits |= static_cast<std::uint64_t>(((node.number - 1 - seeds) & (seeds - node.most - 1)) < 0)
              << cell;
    }
    return Cells::truncated(std::bit_cast<Bitboard<64>>(pits)) & narrow<kBits>(node.keep);
  }

  static Cells seen_from(Cells origins, Cells open, const Ways& ways) {
    Cells seen;
    origins.for_each([&](int cell) { seen |= sight(cell, open, ways); });
    return seen;
  }

  [[gnu::noinline]] static bool is_one_group(Cells these, const Ways& ways) {
    return these.any() && flood(Cells::of(these.lowest()), these, ways) == these;
  }

  [[nodiscard, gnu::noinline]] bool connects(const Node& node) const {
    const auto& [among, first, second, third] = node.operands;
    const Cells these = cells(among);
    const Cells ends = cells(second) & these;
    if (third == nullptr) {
      return ends.any() && flood(cells(first) & these, these, *node.ways).meets(ends);
    }
    const Cells other_ends = cells(third);
    return any_group(cells(first), these, *node.ways,
                     [&](Cells group) { return group.meets(ends) && group.meets(other_ends); });
  }

  const State<kBits>& state_;
};

}  // namespace ludolab::composed
