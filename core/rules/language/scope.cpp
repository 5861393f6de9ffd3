#include "ludolab/core/rules/language/scope.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ludolab/core/rules/language/tokens.hpp"
#include "ludolab/core/rules/values.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::composed {
namespace {

std::string_view role_of_name(const Expression& meaning) {
  switch (meaning.op) {
    case Op::kKind:
      return "a kind of piece";
    case Op::kTrack:
      return "a track";
    case Op::kRegion:
      return "a region";
    default:
      return "a parameter";
  }
}

int number_within(const TomlSection& section, std::string_view key, int number,
                  Scope::Range range) {
  if (number < range.min || number > range.max) {
    section.refuse(
        key, fmt::format("{} takes {} to {}, not {}", quote(key), range.min, range.max, number));
  }
  return number;
}

int index_of_name(const TomlSection& section, std::string_view key, std::string_view word,
                  const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names, lowercase(trim(word)));
  if (found == names.end()) {
    section.refuse(key,
                   fmt::format("there is no {} {}; {}", key, quote(word), suggest(word, names)));
  }
  return static_cast<int>(found - names.begin());
}

}  // namespace

void Scope::define(const TomlSection& table, const std::string& name, Parsed meaning) {
  const auto refuse = [&](std::string_view cause) {
    table.refuse(name, fmt::format("{} can't name {}: {}", quote(name),
                                   role_of_name(meaning.expression), cause));
  };
  with_context(table.place(name), [&] { checked_name(name); });
  if (!is_word(name) || name.ends_with('-')) {
    refuse("a name begins with a letter, and does not end with '-'");
  }
  if (names_cells(name)) {
    refuse("it looks like a cell");
  }
  if (std::ranges::count(reserved_words(), name) > 0) {
    refuse("it is a word of the language");
  }
  if (std::ranges::count(all_direction_words(), name) > 0 && meaning.expression.op != Op::kKind) {
    refuse("it is a direction");
  }
  if (defines(name)) {
    refuse(fmt::format("it names {} already", role_of_name(definitions_.at(name).expression)));
  }
  definitions_.emplace(name, std::move(meaning));
}

Parsed Scope::parse(const TomlSection& section, std::string_view key, std::string_view text,
                    Type type, Known known) {
  Parsed parsed = with_context(section.place(key), [&] {
    return parse_expression(text, type, known, definitions_, rules_);
  });
  size_ += parsed.size;
  if (size_ > kMaxFileSize) {
    section.refuse(key, fmt::format("the file's expressions have more than {} words and operators, "
                                    "with their regions written out",
                                    kMaxFileSize));
  }
  return parsed;
}

Expression Scope::read(const TomlSection& section, std::string_view key, Type type, Known known) {
  if (section.node(key).is_array()) {
    section.refuse(key, fmt::format("{} takes one expression, not a list; '|' unites cells or "
                                    "directions, and a region can differ by seat",
                                    quote(key)));
  }
  return parse(section, key, section.word(key), type, known).expression;
}

Expression Scope::read_condition(const TomlSection& section, std::string_view key, Known known) {
  return section.has(key) ? read(section, key, Type::kCondition, known) : Expression();
}

int Scope::parse_constant(const TomlSection& section, std::string_view key, std::string_view text) {
  const Expression value = parse(section, key, text, Type::kNumber, Known::kAtStart).expression;
  if (value.op != Op::kNumber) {
    section.refuse(key, fmt::format("{} may depend only on parameters", quote(key)));
  }
  return value.number;
}

int Scope::read_number(const TomlSection& section, std::string_view key, Range range) {
  return number_within(section, key, parse_constant(section, key, section.word(key)), range);
}

std::vector<int> Scope::read_numbers(const TomlSection& section, std::string_view key,
                                     Range range) {
  std::vector<int> numbers;
  for (const std::string& text : section.words(key)) {
    numbers.push_back(number_within(section, key, parse_constant(section, key, text), range));
  }
  return numbers;
}

bool Scope::read_flag(const TomlSection& section, std::string_view key, std::string_view advice) {
  if (!section.has(key)) {
    return false;
  }
  const Expression value = read(section, key, Type::kCondition, Known::kInEnding);
  if (value.op != Op::kNumber) {
    section.refuse(key, fmt::format("{} takes true or false, and may depend only on parameters{}",
                                    quote(key), advice));
  }
  return value.number != 0;
}

std::vector<std::string> Scope::texts_by_seat(const TomlSection& section,
                                              std::string_view key) const {
  std::vector<std::string> texts = section.words(key);
  if (section.node(key).is_array() && std::ssize(texts) != rules_.seats()) {
    section.refuse(key, fmt::format("{} takes one value, or a list with one for each of the {} "
                                    "seats; this list has {}",
                                    quote(key), rules_.seats(), texts.size()));
  }
  return texts;
}

std::vector<int> Scope::read_numbers_by_seat(const TomlSection& section, std::string_view key,
                                             Range range) {
  std::vector<int> numbers;
  for (const Expression& number : read_by_seat(section, key, [&](const std::string& text) {
         return parse(section, key, text, Type::kNumber, Known::kAtStart).expression;
       })) {
    const auto seat = static_cast<int>(numbers.size());
    numbers.push_back(
        number_within(section, key, value_for(number, seat, rules_.seats(), 0), range));
  }
  return numbers;
}

int Scope::read_kind(const TomlSection& section) const {
  return rules_.kinds.size() == 1 && !section.has("piece")
             ? 0
             : index_of_name(section, "piece", section.word("piece"), names_of(rules_.kinds));
}

int Scope::read_phase(const TomlSection& section) const {
  return index_of_name(section, "phase", section.word("phase"), rules_.phases);
}

Phases Scope::read_phases(const TomlSection& section) const {
  if (!section.has("phase")) {
    return kAllPhases;
  }
  Phases phases = 0;
  for (const std::string& word : section.words("phase")) {
    phases |= 1 << index_of_name(section, "phase", word, rules_.phases);
  }
  return phases;
}

}  // namespace ludolab::composed
