#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/rules/language/parser.hpp"
#include "ludolab/util/toml_section.hpp"

namespace ludolab::composed {

inline constexpr int kMaxFileSize = 10'000;  ///< of all expressions together; see Parsed::size

/// The names that a file has defined so far, and the reading of the values that use them. Each
/// function throws an InputError that starts with the line.
class Scope {
 public:
  using Range = Option::Range<int>;

  /// `rules` grow while the file is read.
  explicit Scope(const Rules& rules) : rules_(rules) {}

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] bool defines(std::string_view name) const { return definitions_.contains(name); }

  /// Gives a meaning to the key `name` of `table`, unless it has one or can't be a name.
  void define(const TomlSection& table, const std::string& name, Parsed meaning);

  /// Parses `text`, which is the key's value or an item of it.
  Parsed parse(const TomlSection& section, std::string_view key, std::string_view text, Type type,
               Known known);
  Expression read(const TomlSection& section, std::string_view key, Type type, Known known);
  /// Returns a condition that holds if the key is missing.
  Expression read_condition(const TomlSection& section, std::string_view key, Known known);

  // These values may depend on parameters, and on nothing else.
  int read_number(const TomlSection& section, std::string_view key, Range range);
  std::vector<int> read_numbers(const TomlSection& section, std::string_view key, Range range);
  /// Returns false if the key is missing. `advice` ends the error for a value that is not constant.
  bool read_flag(const TomlSection& section, std::string_view key, std::string_view advice = "");

  /// Returns one text for each seat, or just one if the file gives one for all.
  [[nodiscard]] std::vector<std::string> texts_by_seat(const TomlSection& section,
                                                       std::string_view key) const;
  /// Returns a value for each seat, which `parse_item` makes from its text.
  template <class Parse>
  auto read_by_seat(const TomlSection& section, std::string_view key, Parse parse_item) const {
    std::vector<decltype(parse_item(std::string()))> values;
    for (const std::string& text : texts_by_seat(section, key)) {
      values.push_back(parse_item(text));
    }
    while (std::ssize(values) < rules_.seats()) {
      values.push_back(values.front());
    }
    return values;
  }
  std::vector<int> read_numbers_by_seat(const TomlSection& section, std::string_view key,
                                        Range range);

  /// Reads `piece`, which a file with one kind may leave out.
  [[nodiscard]] int read_kind(const TomlSection& section) const;
  /// Reads `phase` as one name, and returns its index.
  [[nodiscard]] int read_phase(const TomlSection& section) const;
  /// Reads `phase` as one or more names. Without it, the result is all phases.
  [[nodiscard]] Phases read_phases(const TomlSection& section) const;

 private:
  int parse_constant(const TomlSection& section, std::string_view key, std::string_view text);

  const Rules& rules_;
  Definitions definitions_;
  int size_ = 0;
};

}  // namespace ludolab::composed
