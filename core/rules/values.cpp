#include "ludolab/core/rules/values.hpp"

#include <fmt/core.h>

#include "ludolab/util/text.hpp"

namespace ludolab {

std::string checked_name(const std::string& name) {
  if (name.empty() || name.size() > kLongestName ||
      name.find_first_not_of(kNameLetters) != std::string::npos) {
    throw InputError(
        fmt::format("{} is not a name; a name has up to {} small letters, digits, '-' and '_'",
                    quote(name), kLongestName));
  }
  return name;
}

std::string read_short_text(const TomlSection& section, std::string_view key, std::size_t longest) {
  std::string text = section.word_or(key, "");
  if (!is_printable(text) || count_characters(text) > longest) {
    section.refuse(key,
                   fmt::format("{} takes one line of up to {} characters", quote(key), longest));
  }
  return text;
}

Colour parse_colour(const std::string& word) {
  const Option colours =
      Option::choice("a colour", {kColourNames.begin(), kColourNames.end()}, "", "");
  return enum_named<Colour>(kColourNames, colours.canonical(word));
}

int read_count(const TomlSection& section, const std::string& key,
               Option::Range<std::int64_t> range) {
  return section.parsed(key, [&](const std::string& word) {
    return std::stoi(Option::integer(key, range, {}, "").canonical(word));
  });
}

}  // namespace ludolab
