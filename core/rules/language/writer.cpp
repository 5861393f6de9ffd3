#include "ludolab/core/rules/language/writer.hpp"

#include <fmt/core.h>

#include "ludolab/core/rules/diagram.hpp"
#include "ludolab/core/rules/language/reader.hpp"
#include "ludolab/core/rules/language/tables.hpp"
#include "ludolab/core/rules/rule_file.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::composed {
namespace {

/// Writes a value on one line, with single spaces between its words.
std::string toml_value_text(const toml::node& node) {
  if (const toml::array* const list = node.as_array()) {
    std::vector<std::string> items;
    for (const toml::node& item : *list) {
      items.push_back(toml_value_text(item));
    }
    return '[' + join(items, ", ") + ']';
  }
  const std::string word = word_of("", node);
  return node.is_integer() || node.is_boolean() ? word : toml_string(join(split_words(word), " "));
}

std::string toml_key_text(const TomlSection& section, const std::string& key) {
  if (key == "summary" || key == "help") {
    return fmt::format("{} = {}", key, toml_string(section.word(key)));
  }
  if (key == "diagram") {
    std::string text;
    for (const DiagramLine& line : diagram_lines(section)) {
      text += line.text + '\n';
    }
    return fmt::format("diagram = '''\n{}'''", text);
  }
  return fmt::format("{} = {}", key, toml_value_text(section.node(key)));
}

/// Writes those of the keys that the section has, but for a move's effects.
std::string toml_key_lines(const TomlSection& section, const std::vector<std::string>& keys) {
  std::string text;
  for (const std::string& key : keys) {
    if (section.has(key) && key != "effect") {
      text += toml_key_text(section, key) + '\n';
    }
  }
  return text;
}

std::string parameters_text(const TomlSection& file, const Options& parameters) {
  std::string text;
  for (const Option& option : parameters.declared()) {
    const TomlSection table = file.section("parameters");
    std::string value = parameters.text(option.name());
    if (table.node(option.name()).is_table()) {
      const TomlSection entry = table.section(option.name());
      std::vector<std::string> parts = {"default = " + value};
      for (const std::string& key : standard_keys("parameters")) {
        if (entry.has(key) && key != "default") {
          parts.push_back(toml_key_text(entry, key));
        }
      }
      value = fmt::format("{{ {} }}", join(parts, ", "));
    }
    text += fmt::format("{} = {}\n", option.name(), value);
  }
  return text.empty() ? "" : "\n[parameters]\n" + text;
}

std::string fixed_table_text(const TomlSection& file, std::string_view key) {
  return file.has(key)
             ? fmt::format("\n[{}]\n{}", key, toml_key_lines(file.section(key), standard_keys(key)))
             : "";
}

std::string definitions_text(const TomlSection& file, std::string_view key) {
  std::string text;
  for (const std::string& name : defined_names(file, key)) {
    text += fmt::format("{} = {}\n", name, toml_value_text(file.section(key).node(name)));
  }
  return text.empty() ? "" : fmt::format("\n[{}]\n{}", key, text);
}

std::string kinds_text(const TomlSection& file) {
  std::string text;
  for (const std::string& name : defined_names(file, "pieces")) {
    text +=
        fmt::format("\n[pieces.{}]\n{}", name,
                    toml_key_lines(file.section("pieces").section(name), standard_keys("pieces")));
  }
  return text;
}

std::string listed_tables_text(const TomlSection& parent, std::string_view key,
                               std::string_view prefix = "") {
  std::string text;
  for (const TomlSection& section : listed_tables(parent, key, SIZE_MAX)) {
    text +=
        fmt::format("\n[[{}{}]]\n{}{}", prefix, key, toml_key_lines(section, standard_keys(key)),
                    listed_tables_text(section, "effect", "move."));
  }
  return text;
}

}  // namespace

std::string standard_text(const TomlSection& file, const std::string& name,
                          const Options& parameters) {
  return rule_file_heading(kLanguageVersion) + fmt::format("name = {}\n", toml_string(name)) +
         toml_key_lines(file, {"summary", "seats", "headings", "phases", "limit"}) +
         parameters_text(file, parameters) + fixed_table_text(file, "board") +
         definitions_text(file, "tracks") + fixed_table_text(file, "seeds") +
         definitions_text(file, "regions") + kinds_text(file) + fixed_table_text(file, "throw") +
         listed_tables_text(file, "move") + listed_tables_text(file, "effect") +
         listed_tables_text(file, "end");
}

}  // namespace ludolab::composed
