#include "ludolab/eval/games/composed/polarity.hpp"

#include "ludolab/core/games/composed/bounds.hpp"

namespace ludolab::composed {
namespace {

/// Adds to `votes` how a condition or a number, which is worth `sign` to the seat, grows with its
/// material and its score.
void vote(const CompiledRules& rules, const Node* node, Seat seat, int sign, Polarity& votes) {
  if (node == nullptr || node->is_constant()) {
    return;
  }
  const auto vote_on_operands = [&](int first_sign, int second_sign) {
    vote(rules, node->operands[0], seat, first_sign, votes);
    vote(rules, node->operands[1], seat, second_sign, votes);
  };
  switch (node->op) {
    case Op::kScore:
      votes.score += node->index == seat ? sign : -sign;
      break;
    case Op::kHand:
      votes.material += node->index / rules.kinds == seat ? sign : -sign;
      break;
    case Op::kStuck:
      votes.material -= sign;
      break;
    case Op::kNot:
    case Op::kLess:
    case Op::kAtMost:
      vote_on_operands(-sign, sign);
      break;
    case Op::kSubtract:
      vote_on_operands(sign, -sign);
      break;
    case Op::kEqual: {
      // A score rises to a given value, and material falls to it.
      Polarity of_the_left{0, 0};
      vote(rules, node->operands[0], seat, sign, of_the_left);
      votes = {votes.material - of_the_left.material, votes.score + of_the_left.score};
      break;
    }
    case Op::kOr:
    case Op::kAnd:
    case Op::kAdd:
    case Op::kCount:
      vote_on_operands(sign, sign);
      break;
    default:
      if (is_local(rules, *node) && bounds_of(rules, *node, {}).possibly.none()) {
        votes.material += sign * side_of(rules, *node, seat);
      }
  }
}

}  // namespace

int side_of(const CompiledRules& rules, const Node& cells, Seat seat) {
  bool own = false;
  bool other = false;
  for (const Content content : all_contents(rules)) {
    (content.owner == seat ? own : other) |= bounds_of(rules, cells, content).possibly.any();
  }
  return static_cast<int>(own) - static_cast<int>(other);
}

Polarity polarity_of(const CompiledRules& rules, Seat seat) {
  const Program& program = rules.programs[rules.program_index(0, seat, 0)];
  Polarity votes{0, 0};
  for (const auto* endings : {&program.after_move, &program.when_stuck}) {
    for (const auto& [condition, result, reason, measures] : *endings) {
      if (result == Ending::Result::kWin || result == Ending::Result::kLoss) {
        vote(rules, condition, seat, result == Ending::Result::kWin ? 1 : -1, votes);
      } else {
        vote(rules, measures[seat], seat, result == Ending::Result::kFewest ? -1 : 1, votes);
      }
    }
  }
  return {votes.material < 0 ? -1 : 1, votes.score < 0 ? -1 : 1};
}

}  // namespace ludolab::composed
