#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <fmt/core.h>

namespace ludolab::lab {

struct SavableFigure;

/// HTML or SVG. Plain text can get in only through `markup`, which escapes it. It keeps the charts
/// and tables of its parts, so that they can be saved.
class Markup {
 public:
  Markup() = default;

  using Figures = std::vector<std::shared_ptr<SavableFigure>>;

  /// Wraps text without escaping it. It must never be given user input.
  static Markup trusted(std::string text, Figures figures = {}) {
    Markup made;
    made.text_ = std::move(text);
    made.figures_ = std::move(figures);
    return made;
  }

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const Figures& figures() const { return figures_; }

  Markup& operator+=(const Markup& more) {
    text_ += more.text_;
    figures_.insert(figures_.end(), more.figures_.begin(), more.figures_.end());
    return *this;
  }

 private:
  std::string text_;
  Figures figures_;
};

/// An argument of `markup`. It refers to text without copying it.
class MarkupArgument {
 public:
  explicit MarkupArgument(std::integral auto number) : value_(static_cast<std::int64_t>(number)) {}
  explicit MarkupArgument(double number) : value_(number) {}
  explicit MarkupArgument(const Markup& markup) : value_(&markup) {}
  explicit MarkupArgument(const std::convertible_to<std::string_view> auto& text)
      : value_(std::string_view(text)) {}

  [[nodiscard]] const auto& value() const { return value_; }

 private:
  std::variant<std::int64_t, double, const Markup*, std::string_view> value_;
};

/// A format string in fmt's syntax. It must be a constant, so that no run-time text goes unescaped.
struct MarkupPattern {
  consteval MarkupPattern(const char* literal) : text(literal) {}

  const char* text;
};

Markup format_markup(MarkupPattern pattern, std::initializer_list<MarkupArgument> arguments);

/// Formats numbers, markup and text into a pattern, and escapes the text.
template <class... Values>
Markup markup(MarkupPattern pattern, const Values&... values) {
  return format_markup(pattern, {MarkupArgument(values)...});
}

/// Returns the text that HTML shows.
std::string text_of(const Markup& html);

enum class Width { kHalf, kFull };

/// A section of a page, or nothing if `body` is empty. Its figures are saved under its title.
Markup card(std::string_view title, const Markup& body, std::string_view note = "",
            Width width = Width::kHalf);

}  // namespace ludolab::lab
