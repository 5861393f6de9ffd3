#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "ludolab/core/games/race/rules.hpp"
#include "ludolab/core/spec.hpp"

// docs/rule-files.md describes the format.

namespace ludolab::race {

inline constexpr int kRuleFileVersion = 1;
inline constexpr std::size_t kLargestRuleFile = 64 << 10;
inline constexpr std::string_view kRuleFileFormat = "ludolab-rules";

/// A race that is composed from mechanisms.
struct Design {
  std::string name;
  std::string summary;
  Rules rules;
};

/// A registered game with some options set. Only a registry can check it.
struct Variant {
  struct Entry {
    Spec::Setting setting;
    std::string place;
  };
  Entry base;
  std::vector<Entry> options;
};

/// What a reader knows besides the file's text.
struct RuleFileContext {
  std::string stem = "race";                 ///< names a design that has no name
  std::span<const std::string> taken_names;  ///< names that no design may have
  std::span<const Spec::Setting> overrides;  ///< replace a design's settings
};

/// Throws an InputError that names the line and the cause.
std::variant<Variant, Design> read_rule_file(std::string_view text, const RuleFileContext& context);

/// Equal designs get the same text, however they were first written.
std::string rule_file_text(const Design& design);
std::string rule_file_text(const Spec& variant);

/// Whether `text` came from `rule_file_text`, rather than being a game's name or a path.
bool is_rule_file_text(std::string_view text);

/// Describes the rules in English, as Markdown.
std::string describe(const Design& design);

}  // namespace ludolab::race
