#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <toml++/toml.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/toml_file.hpp"

namespace ludolab {

/// A table of a TOML file. Each InputError from it begins with the line that is wrong.
class TomlSection {
 public:
  /// `name` is for messages.
  TomlSection(const toml::node& node, std::string name);

  [[nodiscard]] const toml::table& table() const { return *table_; }
  [[nodiscard]] bool has(std::string_view key) const { return table_->contains(key); }
  [[nodiscard]] std::vector<std::string> keys() const;

  /// Returns the line of the key, as in "line 7", or that of the section if the key is missing.
  [[nodiscard]] std::string place(std::string_view key) const;
  [[noreturn]] void refuse(std::string_view key, std::string_view cause) const;

  // These throw an InputError if the key is missing.
  [[nodiscard]] const toml::node& node(std::string_view key) const;
  [[nodiscard]] TomlSection section(std::string_view key) const;
  [[nodiscard]] std::string word(std::string_view key) const;
  [[nodiscard]] std::vector<std::string> words(std::string_view key) const;

  [[nodiscard]] std::string word_or(std::string_view key, std::string_view fallback) const {
    return has(key) ? word(key) : std::string(fallback);
  }

  /// Applies `parse` to the key's value, and adds the line to any InputError.
  template <class Parse>
  auto parsed(std::string_view key, Parse parse) const {
    const std::string value = word(key);
    return with_context(place(key), [&] { return parse(value); });
  }

 private:
  const toml::table* table_;
  std::string name_;
};

}  // namespace ludolab
