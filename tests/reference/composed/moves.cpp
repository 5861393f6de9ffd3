#include "reference/composed/moves.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "reference/composed/view.hpp"

namespace ludolab::reference::language {
namespace {

using composed::Motion;
using composed::MoveRule;

const composed::Effect* choosing_effect(const composed::Rules& rules, const MoveRule& rule) {
  for (const composed::Effect* effect : rules.effects_after(rule)) {
    if (effect->choice) {
      return effect;
    }
  }
  return nullptr;
}

bool places_other_kinds(const composed::Rules& rules, int kind) {
  return std::ranges::any_of(rules.moves, [&](const MoveRule& rule) {
    return rule.motion == Motion::kPlace && rule.kind != kind;
  });
}

std::string motion_text(const Geometry& board, const Play& play) {
  const MoveRule& rule = *play.rule;
  switch (rule.motion) {
    case Motion::kPlace:
      return (places_other_kinds(board.rules(), rule.kind)
                  ? board.rules().kinds[rule.kind].letters.substr(0, 1) + "@"
                  : "") +
             board.name(play.to);
    case Motion::kRemove:
      return "x" + board.name(play.to);
    case Motion::kSow:
      return board.name(play.from);
    case Motion::kPass:
      return rule.mark;
    default:
      return board.name(play.from) + (rule.captures ? "x" : "-") + board.name(play.to) +
             (play.chain > 1 ? "_" + std::to_string(play.chain) : "");
  }
}

std::string notation(const Geometry& board, const Play& play) {
  const MoveRule& rule = *play.rule;
  std::string text = motion_text(board, play);
  if (play.chosen != kNoCell) {
    const bool captures = std::ranges::count(choosing_effect(board.rules(), rule)->actions,
                                             composed::Verb::kCapture, &composed::Action::verb) > 0;
    text += (captures ? "x" : "/") + board.name(play.chosen);
  }
  return rule.motion == Motion::kPass || rule.mark.empty() ? text : text + "=" + rule.mark;
}

/// In the order of the rules.
std::vector<Play> motions_of_priority(const Geometry& board, const Scene& scene, int priority) {
  std::vector<Play> plays;
  for (const MoveRule& rule : board.rules().moves) {
    if (rule.priority == priority && (rule.phases >> scene.phase & 1) != 0 &&
        View(board, scene, scene.seat).holds(rule.condition)) {
      std::ranges::copy(motions(board, scene, rule), std::back_inserter(plays));
    }
  }
  std::size_t most = 0;
  for (const Play& play : plays) {
    most = std::max(most, play.rule->longest ? play.hopped.count() : 0);
  }
  std::erase_if(plays,
                [&](const Play& play) { return play.rule->longest && play.hopped.count() < most; });
  return plays;
}

std::vector<Play> with_each_choice(const Geometry& board, const Scene& scene, Play play) {
  std::vector<Play> plays;
  if (choosing_effect(board.rules(), *play.rule) != nullptr) {
    for (const int cell : board.members(choices_after(board, scene, play))) {
      play.chosen = cell;
      plays.push_back(play);
    }
  }
  return plays.empty() ? std::vector{play} : plays;
}

bool is_ensured(const Geometry& board, const Scene& scene, const Play& play) {
  const composed::Expression& ensured = play.rule->ensured;
  return ensured.is(1) || View(board, after_effects(board, scene, play), scene.seat).holds(ensured);
}

}  // namespace

std::map<std::string, Play> legal_plays(const Geometry& board, const Scene& scene) {
  std::set<int, std::greater<>> priorities;
  for (const MoveRule& rule : board.rules().moves) {
    priorities.insert(rule.priority);
  }
  std::map<std::string, Play> legal;
  for (const int priority : priorities) {
    for (const Play& motion : motions_of_priority(board, scene, priority)) {
      for (const Play& play : with_each_choice(board, scene, motion)) {
        if (is_ensured(board, scene, play)) {
          legal.try_emplace(notation(board, play), play);
        }
      }
    }
    if (!legal.empty()) {
      break;
    }
  }
  return legal;
}

}  // namespace ludolab::reference::language
