#include "ludolab/core/rules/language/reader.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/core/rules/race_reader.hpp"
#include "ludolab/core/rules/rule_file.hpp"
#include "ludolab/core/rules/values.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/toml_section.hpp"

namespace ludolab {
namespace {

std::string format_line() { return fmt::format("format = \"{}\"\n", kRuleFileFormat); }

std::vector<std::string> keys_of_version(int version) {
  std::vector<std::string> keys = {"name",  "summary", "legend", "seats",
                                   "board", "pieces",  "army",   "rules"};
  if (version == composed::kLanguageVersion) {
    keys = composed::file_keys();
  }
  keys.insert(keys.begin(), {"base", "options"});
  keys.insert(keys.end(), {"format", "version"});
  return keys;
}

void check_keys_of_version(const TomlSection& file, int version) {
  const bool is_race = version == race::kRaceVersion;
  const int other = is_race ? composed::kLanguageVersion : race::kRaceVersion;
  const std::vector<std::string> keys = keys_of_version(version);
  for (const std::string& key : keys_of_version(other)) {
    if (file.has(key) && std::ranges::count(keys, key) == 0) {
      file.refuse(key, fmt::format("{} belongs to {}, which needs version = {}", quote(key),
                                   is_race ? "the rule language" : "a race", other));
    }
  }
  check_keys(file.table(), keys);
}

std::string read_game_name(const TomlSection& file, const RuleFileContext& context) {
  const auto is_taken = [&](const std::string& name) {
    return std::ranges::count(context.taken_names, name) > 0;
  };
  if (file.has("name")) {
    std::string name = file.parsed("name", checked_name);
    if (is_taken(name)) {
      file.refuse("name",
                  fmt::format("{} is a built-in game; choose a name of its own, such as 'my-{}'",
                              quote(name), name));
    }
    return name;
  }
  std::string name = lowercase(context.stem).substr(0, kLongestName);
  std::ranges::replace_if(
      name, [](char letter) { return kNameLetters.find(letter) == std::string_view::npos; }, '-');
  return is_taken(name) ? "my-" + name : name;
}

Variant read_variant(const TomlSection& file) {
  for (const std::string& key : file.keys()) {
    if (key != "format" && key != "version" && key != "base" && key != "options") {
      file.refuse(key, fmt::format("{} is for a composed game, not one with a 'base'; 'ludolab "
                                   "rules GAME --toml' writes a race out in full",
                                   quote(key)));
    }
  }
  Variant variant{{{"base", file.word("base")}, file.place("base")}};
  if (file.has("options")) {
    const TomlSection options = file.section("options");
    for (const std::string& name : options.keys()) {
      variant.options.push_back({{name, options.word(name)}, options.place(name)});
    }
  }
  return variant;
}

}  // namespace

RuleFile read_rule_file(std::string_view text, const RuleFileContext& context) {
  const toml::table table = parse_toml(text, kRuleFileFormat, composed::kLanguageVersion);
  const TomlSection file(table, "the file");
  const int version = table["version"].value_or(0);
  check_keys_of_version(file, version);
  if (file.has("base") || file.has("options")) {
    return read_variant(file);
  }
  if (version == composed::kLanguageVersion) {
    return composed::read_rules(file, read_game_name(file, context), context.overrides);
  }
  return race::Design{read_game_name(file, context),
                      read_short_text(file, "summary", kLongestSentence),
                      race::read_race(file, context.overrides)};
}

std::string rule_file_heading(int version) {
  return fmt::format("{}version = {}\n", format_line(), version);
}

bool is_rule_file_text(std::string_view text) { return text.starts_with(format_line()); }

}  // namespace ludolab
