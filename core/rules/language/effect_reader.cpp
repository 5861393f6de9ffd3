#include <utility>

#include <fmt/core.h>

#include "ludolab/core/rules/language/move_reader.hpp"
#include "ludolab/core/rules/language/tables.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::composed {
namespace {

constexpr std::size_t kMaxListedEffects = 32;

std::vector<Action> read_actions(const TomlSection& section, Scope& scope) {
  const bool makes_pieces = section.has("put") || section.has("promote");
  if (section.has("piece") && !makes_pieces) {
    section.refuse("piece", "in an effect, 'piece' goes with put or promote");
  }
  const int kind = makes_pieces ? scope.read_kind(section) : 0;
  if (section.has("promote") && scope.rules().kinds[kind].neutral) {
    section.refuse("promote", "a promoted piece keeps its owner; 'put' makes a neutral one");
  }
  std::vector<Action> actions;
  const auto add = [&](std::string_view key, Verb verb, Type type, int index = 0) {
    if (section.has(key)) {
      actions.push_back({verb, scope.read(section, key, type, Known::kAfterMove), index});
    }
  };
  add("put", Verb::kPut, Type::kCells, kind);
  add("promote", Verb::kPromote, Type::kCells, kind);
  add("flip", Verb::kFlip, Type::kCells);
  add("capture", Verb::kCapture, Type::kCells);
  add("score", Verb::kScore, Type::kNumber);
  if (scope.read_flag(section, "again", "; the effect's 'if' says when")) {
    actions.push_back({Verb::kAgain});
  }
  if (section.has("phase")) {
    actions.push_back({.verb = Verb::kPhase, .index = scope.read_phase(section)});
  }
  return actions;
}

}  // namespace

std::vector<Effect> read_effects(const TomlSection& parent, Scope& scope) {
  std::vector<Effect> effects;
  for (const TomlSection& section : listed_tables(parent, "effect", kMaxListedEffects)) {
    if (section.table().size() == (section.has("if") ? 1 : 0)) {
      section.refuse("if", "the effect does nothing; it needs a key such as capture or again");
    }
    Effect effect{.condition = scope.read_condition(section, "if", Known::kAfterMove)};
    if (section.has("choose")) {
      effect.choice = scope.read(section, "choose", Type::kCells, Known::kAfterMove);
    }
    effect.actions = read_actions(section, scope);
    if (!effect.condition.is(0) && (effect.choice || !effect.actions.empty())) {
      effects.push_back(std::move(effect));
    }
  }
  return effects;
}

}  // namespace ludolab::composed
