#include <algorithm>

#include <fmt/core.h>

#include "ludolab/core/rules/race_reader.hpp"
#include "ludolab/core/rules/rule_file.hpp"
#include "ludolab/core/rules/values.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/toml_section.hpp"

namespace ludolab::race {
namespace {

std::string read_name(const TomlSection& file, const RuleFileContext& context) {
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

std::variant<Variant, Design> read_rule_file(std::string_view text,
                                             const RuleFileContext& context) {
  const std::vector<std::string> keys = {"base",  "options", "name",   "summary", "legend",
                                         "seats", "board",   "pieces", "army",    "rules"};
  const toml::table table = parse_toml(text, kRuleFileFormat, kRuleFileVersion, keys);
  const TomlSection file(table, "the file");
  if (file.has("base") || file.has("options")) {
    return read_variant(file);
  }
  return Design{read_name(file, context), read_short_text(file, "summary", kLongestSentence),
                read_race(file, context.overrides)};
}

}  // namespace ludolab::race
