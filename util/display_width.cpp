#include "ludolab/util/display_width.hpp"

#include <utf8proc.h>

#include "ludolab/util/unicode.hpp"

namespace ludolab {
namespace {

/// Removes the first character of `text`, and returns its width. A byte that is not UTF-8 is shown
/// as one replacement character.
std::size_t take_character_width(std::string_view& text) {
  const CodePoint first = first_code_point(text).value_or(CodePoint{U'?', 1});
  text.remove_prefix(first.bytes);
  return utf8proc_charwidth(static_cast<utf8proc_int32_t>(first.value));
}

/// The longest beginning of `text` that fits in `width` columns.
std::string_view cut_to_width(std::string_view text, std::size_t width) {
  std::size_t used = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t bytes = text.size() - rest.size();
    used += take_character_width(rest);
    if (used > width) {
      return text.substr(0, bytes);
    }
  }
  return text;
}

}  // namespace

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    width += take_character_width(text);
  }
  return width;
}

std::string elide_end(std::string_view text, std::size_t width) {
  if (display_width(text) <= width) {
    return std::string(text);
  }
  return width == 0 ? "" : std::string(cut_to_width(text, width - 1)) + "…";
}

std::string elide_middle(std::string_view text, std::size_t width) {
  std::size_t left = display_width(text);
  if (left <= width || width == 0) {
    return elide_end(text, width);
  }
  const std::string head = elide_end(text, (width + 1) / 2);
  for (const std::size_t room = width - display_width(head); left > room;) {
    left -= take_character_width(text);
  }
  return head + std::string(text);
}

}  // namespace ludolab
