#include "ludolab/core/rules/language/rules.hpp"

#include <algorithm>

namespace ludolab::composed {

std::vector<const Effect*> Rules::effects_after(const MoveRule& move) const {
  std::vector<const Effect*> all;
  const auto add = [&](const Effect& effect) { all.push_back(&effect); };
  std::ranges::for_each(move.effects, add);
  if (move.motion != Motion::kPass) {
    std::ranges::for_each(effects, add);
  }
  return all;
}

bool Rules::has_action(Verb verb, const std::function<bool(const Action&)>& test) const {
  const auto in_effect = [&](const Effect* effect) {
    return std::ranges::any_of(effect->actions, [&](const Action& action) {
      return action.verb == verb && (!test || test(action));
    });
  };
  return std::ranges::any_of(moves, [&](const MoveRule& move) {
    return std::ranges::any_of(effects_after(move), in_effect);
  });
}

bool Rules::has_motion(Motion motion) const {
  return std::ranges::count(moves, motion, &MoveRule::motion) > 0;
}

bool Rules::uses(Op op) const {
  const auto in = [&](const Expression& expression) { return expression.uses(op); };
  const auto maybe_in = [&](const std::optional<Expression>& given) { return given && in(*given); };
  const auto in_effect = [&](const Effect* effect) {
    return in(effect->condition) || maybe_in(effect->choice) ||
           std::ranges::any_of(effect->actions, in, &Action::operand);
  };
  const auto in_move = [&](const MoveRule& move) {
    return in(move.from) || in(move.to) || in(move.over) || maybe_in(move.directions) ||
           in(move.least) || in(move.most) || maybe_in(move.counted) || in(move.condition) ||
           in(move.ensured) || std::ranges::any_of(effects_after(move), in_effect);
  };
  return std::ranges::any_of(moves, in_move) ||
         std::ranges::any_of(endings, in, &Ending::condition) ||
         std::ranges::any_of(endings, in, &Ending::measure);
}

bool are_always_empty(const Expression& cells) {
  const std::vector<Expression>& parts = cells.arguments;
  switch (cells.op) {
    case Op::kEmpty:
    case Op::kNone:
      return true;
    case Op::kComplement:
      return parts[0].op == Op::kOccupied;
    case Op::kDifference:
      return are_always_empty(parts[0]) || parts[1].op == Op::kOccupied;
    case Op::kIntersection:
    case Op::kGroup:
      return are_always_empty(parts[0]) || are_always_empty(parts[1]);
    case Op::kLine:
    case Op::kSurrounded:
      return are_always_empty(parts[0]);
    case Op::kUnion:
    case Op::kElse:
    case Op::kRegion:
    case Op::kTheir:
      return std::ranges::all_of(parts, are_always_empty);
    default:
      return false;
  }
}

}  // namespace ludolab::composed
