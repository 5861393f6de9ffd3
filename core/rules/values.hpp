#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/options.hpp"
#include "ludolab/core/picture.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/toml_section.hpp"

namespace ludolab {

// The simple values of a rule file. Each function throws an InputError for a wrong one.

inline constexpr std::size_t kLongestName = 40;
inline constexpr std::size_t kLongestSentence = 200;

inline constexpr std::string_view kNameLetters = "abcdefghijklmnopqrstuvwxyz0123456789-_";

std::string checked_name(const std::string& name);
Colour parse_colour(const std::string& word);
/// Reads one line of text, which is empty if the key is missing.
std::string read_short_text(const TomlSection& section, std::string_view key, std::size_t longest);
int read_count(const TomlSection& section, const std::string& key,
               Option::Range<std::int64_t> range);

/// Reads `seats`, as a count or as colours, and returns each seat's colour.
std::vector<Colour> read_seat_colours(const TomlSection& file);

/// Reads one of `words`, which are in the order of the enum. The first is the default.
template <class Enum>
Enum read_choice(const TomlSection& section, const std::string& key,
                 std::span<const std::string_view> words) {
  if (!section.has(key)) {
    return Enum{};
  }
  const Option option = Option::choice(key, {words.begin(), words.end()}, "", "");
  return enum_named<Enum>(
      words, section.parsed(key, [&](const std::string& word) { return option.canonical(word); }));
}

}  // namespace ludolab
