#include "ludolab/core/rules/language/tables.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "ludolab/util/text.hpp"

namespace ludolab::composed {
namespace {

constexpr std::size_t kMaxNamesInTable = 64;

/// TOML gives a key that is appended to a file to its last table.
void check_table(const TomlSection& section, std::string_view table) {
  for (const std::string_view key : {"name", "summary", "seats", "headings", "phases", "limit"}) {
    if (section.has(key)) {
      section.refuse(
          key, fmt::format("{} belongs to the game, and goes above the first table", quote(key)));
    }
  }
  check_keys(section.table(), standard_keys(table));
}

}  // namespace

const std::vector<std::string>& standard_keys(std::string_view table) {
  static const std::map<std::string_view, std::vector<std::string>> keys = {
      {"parameters", {"default", "min", "max", "help"}},
      {"board", {"shape", "size", "diagram"}},
      {"seeds", {"each", "pits"}},
      {"pieces", {"letters", "neutral", "start", "hand", "captured"}},
      {"throw", {"dice", "faces", "weights", "phase"}},
      {"move",
       {"phase",    "if",         "piece",  "place",  "step",    "slide",   "leap",     "hop",
        "remove",   "sow",        "pass",   "along",  "skip",    "gravity", "distance", "count",
        "from",     "through",    "over",   "to",     "capture", "long",    "chain",    "longest",
        "priority", "compulsory", "ensure", "resets", "mark",    "effect"}},
      {"effect",
       {"if", "choose", "put", "promote", "piece", "flip", "capture", "score", "again", "phase"}},
      {"end", {"if", "win", "lose", "draw", "most", "fewest"}}};
  return keys.at(table);
}

TomlSection fixed_table(const TomlSection& file, std::string_view key) {
  TomlSection section = file.section(key);
  check_table(section, key);
  return section;
}

std::vector<TomlSection> listed_tables(const TomlSection& parent, std::string_view key,
                                       std::size_t most) {
  std::vector<TomlSection> sections;
  if (!parent.has(key)) {
    return sections;
  }
  const std::string name = fmt::format("[[{}]]", key);
  const toml::array* const list = parent.node(key).as_array();
  if (list == nullptr) {
    parent.refuse(key, fmt::format("each {} is a table {}, in double brackets", key, name));
  }
  for (const toml::node& node : *list) {
    if (sections.size() == most) {
      throw InputError(at_line(node.source(), fmt::format("there are at most {} {}", most, name)));
    }
    check_table(sections.emplace_back(node, name), key);
  }
  return sections;
}

std::vector<std::string> defined_names(const TomlSection& file, std::string_view key) {
  if (!file.has(key)) {
    return {};
  }
  const TomlSection section = file.section(key);
  std::vector<std::string> names = section.keys();
  if (names.size() > kMaxNamesInTable) {
    file.refuse(key, fmt::format("[{}] has more than {} names", key, kMaxNamesInTable));
  }
  std::ranges::sort(names, [&](const std::string& a, const std::string& b) {
    return section.node(a).source().begin < section.node(b).source().begin;
  });
  return names;
}

int sole_key(const TomlSection& section, std::span<const std::string> keys,
             std::string_view owner) {
  const auto is_given = [&](const std::string& key) { return section.has(key); };
  const auto first = std::ranges::find_if(keys, is_given);
  if (first == keys.end()) {
    section.refuse(keys.front(),
                   fmt::format("{} needs one of the keys {}", owner, list_of(keys, "or")));
  }
  if (const auto second = std::find_if(first + 1, keys.end(), is_given); second != keys.end()) {
    section.refuse(*second, fmt::format("{} has either {} or {}, not both", owner, quote(*first),
                                        quote(*second)));
  }
  return static_cast<int>(first - keys.begin());
}

}  // namespace ludolab::composed
