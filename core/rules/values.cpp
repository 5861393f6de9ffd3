#include "ludolab/core/rules/values.hpp"

#include <algorithm>

#include <fmt/core.h>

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

std::vector<Colour> read_seat_colours(const TomlSection& file) {
  std::vector<Colour> colours;
  if (!file.has("seats") || !file.node("seats").is_array()) {
    const int seats = file.has("seats") ? read_count(file, "seats", {2, kMaxSeats}) : 2;
    for (int seat = 0; seat < seats; ++seat) {
      colours.push_back(static_cast<Colour>(seat));
    }
    return colours;
  }
  for (const std::string& word : file.words("seats")) {
    const Colour colour = with_context(file.place("seats"), [&] { return parse_colour(word); });
    if (std::ranges::count(colours, colour) > 0) {
      file.refuse("seats", fmt::format("two seats are {}", name_of(colour)));
    }
    colours.push_back(colour);
  }
  if (colours.size() < 2 || colours.size() > kMaxSeats) {
    file.refuse("seats",
                fmt::format("a game has 2 to {} seats, not {}", kMaxSeats, colours.size()));
  }
  return colours;
}

}  // namespace ludolab
