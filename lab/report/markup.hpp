#pragma once

#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <fmt/format.h>

namespace ludolab::lab {

/// HTML or SVG. Plain text can get in only through `markup`, which escapes it.
class Markup {
 public:
  Markup() = default;

  /// For what ludolab itself wrote.
  static Markup trusted(std::string text) {
    Markup made;
    made.text_ = std::move(text);
    return made;
  }

  [[nodiscard]] const std::string& text() const { return text_; }

  Markup& operator+=(const Markup& more) {
    text_ += more.text_;
    return *this;
  }

 private:
  std::string text_;
};

std::string escaped(std::string_view text);

template <class Value>
auto safe_in_markup(const Value& value) {
  if constexpr (std::is_same_v<Value, Markup>) {
    return std::string_view(value.text());
  } else if constexpr (std::is_arithmetic_v<Value>) {
    return value;
  } else {
    return escaped(value);
  }
}

/// Formats numbers, markup and text into a literal.
template <std::size_t kSize, class... Values>
// NOLINTNEXTLINE(modernize-avoid-c-arrays): an array admits literals, and no run-time text
Markup markup(const char (&pattern)[kSize], const Values&... values) {
  return Markup::trusted(fmt::format(fmt::runtime(pattern), safe_in_markup(values)...));
}

using MarkupRow = std::vector<Markup>;

MarkupRow text_cells(std::span<const std::string> texts);

/// The first cell of a row is its name. A table that is too wide scrolls by itself.
Markup table(const std::vector<std::string>& header, std::span<const MarkupRow> rows);
/// The same for words, which are aligned left and may wrap.
Markup text_table(const std::vector<std::string>& header, std::span<const MarkupRow> rows);

enum class Width { kHalf, kFull };

/// A section of a page; nothing if it has no body.
Markup card(std::string_view title, const Markup& body, std::string_view note = "",
            Width width = Width::kHalf);

}  // namespace ludolab::lab
