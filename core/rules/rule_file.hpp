#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "ludolab/core/games/race/rules.hpp"
#include "ludolab/core/rules/language/rules.hpp"
#include "ludolab/core/spec.hpp"

// docs/rule-files.md describes the format, and docs/rule-language.md its version 2.

namespace ludolab::race {

inline constexpr int kRaceVersion = 1;

/// A race that is composed from mechanisms.
struct Design {
  std::string name;
  std::string summary;
  Rules rules;
};

/// Equal designs get the same text, however they were first written.
std::string rule_file_text(const Design& design);
std::string rule_file_text(const Spec& variant);

/// Describes the rules in English, as Markdown.
std::string describe(const Design& design);

}  // namespace ludolab::race

namespace ludolab {

inline constexpr std::size_t kLargestRuleFile = 64 << 10;
inline constexpr std::string_view kRuleFileFormat = "ludolab-rules";

/// A registered game with some options set. Only a registry can check it.
struct Variant {
  struct Entry {
    Spec::Setting setting;
    std::string place;
  };
  Entry base;
  std::vector<Entry> options;
};

using RuleFile = std::variant<Variant, race::Design, composed::Rules>;

/// What a reader knows besides the file's text.
struct RuleFileContext {
  std::string stem = "race";                 ///< names a game that has no name
  std::span<const std::string> taken_names;  ///< names that no game of a file may have
  std::span<const Spec::Setting> overrides;  ///< replace a race's settings, or set parameters
};

/// Throws an InputError that names the line and the cause.
RuleFile read_rule_file(std::string_view text, const RuleFileContext& context);

/// The lines `format` and `version`, with which every written rule file starts.
std::string rule_file_heading(int version);

/// Whether `text` is a rule file as ludolab writes it, rather than a game's name or a path.
bool is_rule_file_text(std::string_view text);

}  // namespace ludolab
