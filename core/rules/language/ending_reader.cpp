#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/rules/language/move_reader.hpp"
#include "ludolab/core/rules/language/tables.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::composed {
namespace {

constexpr std::size_t kMaxListedEndings = 32;

/// An ending that waits for the seat to move no longer has the last move at hand.
void check_needs_no_move(const TomlSection& section, std::string_view key,
                         const Expression& value) {
  for (const Function& function : functions()) {
    if (function.known == Known::kAfterMove && value.uses(function.op)) {
      section.refuse(key, fmt::format("{} belongs to a move, and an ending with stuck, all-stuck "
                                      "or repeated is tried between moves",
                                      quote(function.name)));
    }
  }
}

/// Whether the condition can hold only if `stuck`, `all-stuck` or `repeated` does.
bool waits_for_a_halt(const Expression& condition) {
  switch (condition.op) {
    case Op::kAnd:
      return std::ranges::any_of(condition.arguments, waits_for_a_halt);
    case Op::kOr:
      return std::ranges::all_of(condition.arguments, waits_for_a_halt);
    default:
      return condition.op == Op::kStuck || condition.op == Op::kAllStuck ||
             condition.op == Op::kRepeated;
  }
}

Ending read_ending(const TomlSection& section, Scope& scope) {
  // In the order of Ending::Result.
  const std::vector<std::string> results = {"win", "lose", "draw", "most", "fewest"};
  const int result = sole_key(section, results, "an ending");
  const std::string& key = results[result];
  Ending ending{.result = static_cast<Ending::Result>(result)};
  const bool compares = ending.result >= Ending::Result::kMost;
  if (!compares && section.has("if")) {
    section.refuse("if", fmt::format("'if' goes with most or fewest; add this condition to {} "
                                     "with 'and'",
                                     quote(key)));
  }
  const std::string condition_key = compares ? "if" : key;
  ending.condition = scope.read(section, condition_key, Type::kCondition, Known::kInEnding);
  if (compares) {
    ending.measure = scope.read(section, key, Type::kNumber, Known::kAfterMove);
  }
  if (ending.on_stuck() || ending.on_repetition()) {
    if (!waits_for_a_halt(ending.condition)) {
      section.refuse(condition_key,
                     "an ending with stuck, all-stuck or repeated is tried only when one of them "
                     "holds; give the other cases an [[end]] of their own");
    }
    check_needs_no_move(section, condition_key, ending.condition);
    check_needs_no_move(section, key, ending.measure);
  }
  return ending;
}

}  // namespace

std::vector<Ending> read_endings(const TomlSection& file, Scope& scope) {
  std::vector<Ending> endings;
  for (const TomlSection& section : listed_tables(file, "end", kMaxListedEndings)) {
    if (Ending ending = read_ending(section, scope); !ending.condition.is(0)) {
      endings.push_back(std::move(ending));
    }
  }
  return endings;
}

}  // namespace ludolab::composed
