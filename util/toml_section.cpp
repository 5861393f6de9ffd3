#include "ludolab/util/toml_section.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ludolab/util/text.hpp"

namespace ludolab {

TomlSection::TomlSection(const toml::node& node, std::string name)
    : table_(node.as_table()), name_(std::move(name)) {
  if (table_ == nullptr) {
    throw InputError(at_line(node.source(), name_ + " must be a table, with keys of its own"));
  }
}

std::vector<std::string> TomlSection::keys() const {
  std::vector<std::string> names;
  for (const auto& [key, value] : *table_) {
    names.emplace_back(key.str());
  }
  return names;
}

std::string TomlSection::place(std::string_view key) const {
  const toml::node& nearest = has(key) ? *table_->get(key) : *table_;
  return fmt::format("line {}", std::max<toml::source_index>(nearest.source().begin.line, 1));
}

void TomlSection::refuse(std::string_view key, std::string_view cause) const {
  throw InputError(fmt::format("{}: {}", place(key), cause));
}

const toml::node& TomlSection::node(std::string_view key) const {
  if (!has(key)) {
    refuse(key, fmt::format("{} lacks {}", name_, quote(key)));
  }
  return *table_->get(key);
}

TomlSection TomlSection::section(std::string_view key) const {
  return {node(key), fmt::format("[{}]", printable(key))};
}

std::string TomlSection::word(std::string_view key) const {
  const toml::node& value = node(key);
  return with_context(place(key), [&] { return word_of(key, value); });
}

std::vector<std::string> TomlSection::words(std::string_view key) const {
  const toml::node& value = node(key);
  return with_context(place(key), [&] { return words_of(key, value); });
}

}  // namespace ludolab
