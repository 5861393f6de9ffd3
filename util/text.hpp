#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ludolab {

std::string_view trim(std::string_view text);
std::string lowercase(std::string_view text);
std::string uppercase(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> split_words(std::string_view text);
bool equal_ignoring_case(std::string_view left, std::string_view right);

/// Removes the first word from `text` and returns it. The rest of `text` is trimmed.
std::string_view take_word(std::string_view& text);

/// Visits each line, whichever of LF, CRLF and CR ends it, with its number from 1.
void for_each_line(std::string_view text, const std::function<void(std::string_view, int)>& visit);

/// The whole text must be the number, and a real one must be finite.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_real(std::string_view text);

/// Removes the digits that `text` begins with, and returns their value if there are any.
std::optional<int> take_number(std::string_view& text);

/// Whether `text` is UTF-8 without control characters, and so safe in a terminal and in JSON.
bool is_printable(std::string_view text);

/// Makes untrusted text safe to show: escapes unprintable bytes, and truncates very long text.
std::string printable(std::string_view text);

/// Returns `printable(text)` in single quotes, for a message.
std::string quote(std::string_view text);

/// Returns the choice with the least edit distance from a misspelt word, if one is close enough.
std::optional<std::string> nearest_word(std::string_view wrong,
                                        std::span<const std::string> choices);

/// The end of a message about a wrong word: the nearest choice, if one is near, and the choices.
std::string suggest(std::string_view wrong, std::span<const std::string> choices);

/// Breaks a paragraph into lines of at most `width` bytes, and puts `indent` before the later ones.
std::string wrap(std::string_view text, std::size_t width, std::string_view indent = "");

/// Lists the items as in "a, b and c".
std::string list_of(std::span<const std::string> items, std::string_view last_word = "and");

/// Returns the count with its noun, as in "1 game" or "2 games".
std::string count_of(std::int64_t count, std::string_view noun);

/// Replaces the full-width letters, digits and signs of East Asian text with ASCII.
std::string narrowed(std::string_view text);

/// Counts the code points of UTF-8 text.
std::size_t count_characters(std::string_view text);

/// `names` are in the order of the enum, and `word` is one of them.
template <class Enum>
Enum enum_named(std::span<const std::string_view> names, std::string_view word) {
  return static_cast<Enum>(std::ranges::find(names, word) - names.begin());
}

/// The `name` of each item.
template <class Items>
std::vector<std::string> names_of(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) {
    names.emplace_back(item.name);
  }
  return names;
}

}  // namespace ludolab
