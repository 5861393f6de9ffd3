#include "ludolab/util/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "ludolab/util/join.hpp"
#include "ludolab/util/unicode.hpp"

namespace ludolab {
namespace {

constexpr std::string_view kSpace = " \t\r\n";
constexpr std::size_t kLongestQuote = 200;
constexpr std::size_t kMostChoicesListed = 24;

char lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) {
    text.remove_prefix(1);
  }
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) {
    return std::nullopt;
  }
  return number;
}

/// Returns the length in bytes of the first character, or 0 if it is a control or invalid UTF-8.
std::size_t printable_length(std::string_view text) {
  const std::optional<CodePoint> point = first_code_point(text);
  const bool is_shown =
      point && point->value >= ' ' && (point->value < 0x7f || point->value >= 0xa0);
  return is_shown ? point->bytes : 0;
}

/// The Levenshtein distance, ignoring letter case.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replaced = diagonal + (lower(letter) == lower(to[column - 1]) ? 0 : 1);
      diagonal = row[column];
      row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string lowercase(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), lower);
  return result;
}

std::string uppercase(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), [](char letter) {
    return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
  });
  return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string_view take_word(std::string_view& text) {
  text = trim(text);
  const std::string_view word = text.substr(0, text.find_first_of(kSpace));
  text = trim(text.substr(word.size()));
  return word;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::string_view word; !(word = take_word(text)).empty();) {
    words.push_back(word);
  }
  return words;
}

void for_each_line(std::string_view text, const std::function<void(std::string_view, int)>& visit) {
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    visit(line, number);
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  }
}

bool equal_ignoring_case(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, {}, lower, lower);
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  return parse_number<std::int64_t>(text);
}

std::optional<double> parse_real(std::string_view text) {
  const auto number = parse_number<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<int> take_number(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  const auto number = parse_number<int>(digits);
  if (number) {
    text.remove_prefix(digits.size());
  }
  return number;
}

bool is_printable(std::string_view text) {
  for (std::size_t length = 0; !text.empty(); text.remove_prefix(length)) {
    length = printable_length(text);
    if (length == 0) {
      return false;
    }
  }
  return true;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty() && shown.size() < kLongestQuote) {
    const std::size_t length = printable_length(text);
    shown += length > 0 ? std::string(text.substr(0, length))
                        : fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return text.empty() ? shown : shown + "...";
}

std::string quote(std::string_view text) { return fmt::format("'{}'", printable(text)); }

std::optional<std::string> nearest_word(std::string_view wrong,
                                        std::span<const std::string> choices) {
  wrong = wrong.substr(0, kLongestQuote);
  const auto distance = [&](const std::string& choice) {
    return wrong.size() > 2 && choice.starts_with(wrong) ? 1 : edit_distance(wrong, choice);
  };
  const auto nearest = std::ranges::min_element(choices, {}, distance);
  return nearest == choices.end() || distance(*nearest) * 2 > wrong.size()
             ? std::nullopt
             : std::optional(*nearest);
}

std::string suggest(std::string_view wrong, std::span<const std::string> choices) {
  if (choices.empty()) {
    return "there are none";
  }
  std::string listed =
      fmt::format("the choices are {}",
                  join(choices.first(std::min(choices.size(), kMostChoicesListed)), ", "));
  if (choices.size() > kMostChoicesListed) {
    listed += fmt::format(" and {} more", choices.size() - kMostChoicesListed);
  }
  const auto nearest = nearest_word(wrong, choices);
  return nearest ? fmt::format("did you mean '{}'? ({})", *nearest, listed) : listed;
}

std::string count_of(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string wrap(std::string_view text, std::size_t width, std::string_view indent) {
  std::string lines;
  std::size_t line_start = 0;
  for (const std::string_view word : split_words(text)) {
    if (!lines.empty() && lines.size() - line_start + word.size() >= width) {
      lines += '\n';
      line_start = lines.size();
      lines += indent;
    } else if (!lines.empty()) {
      lines += ' ';
    }
    lines += word;
  }
  return lines;
}

std::string list_of(std::span<const std::string> items, std::string_view last_word) {
  if (items.size() < 2) {
    return items.empty() ? "" : items.front();
  }
  return fmt::format("{} {} {}", join(items.first(items.size() - 1), ", "), last_word,
                     items.back());
}

std::size_t count_characters(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

std::string narrowed(std::string_view text) {
  // The full-width forms U+FF01 to U+FF5E are in the order of ASCII from '!'.
  constexpr char32_t kFirstWide = 0xff01;
  constexpr char32_t kLastWide = 0xff5e;
  std::string narrow;
  while (!text.empty()) {
    const auto point = text.front() == '\xef' ? first_code_point(text) : std::nullopt;
    const bool is_wide = point && point->value >= kFirstWide && point->value <= kLastWide;
    narrow += is_wide ? static_cast<char>('!' + (point->value - kFirstWide)) : text.front();
    text.remove_prefix(is_wide ? point->bytes : 1);
  }
  return narrow;
}

}  // namespace ludolab
