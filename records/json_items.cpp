#include "ludolab/records/json_items.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

/// The nesting is limited before parsing, since the library's own callback for that takes quadratic
/// time.
constexpr int kDeepestJson = 16;

/// Follows the brackets of JSON, outside its strings.
struct JsonNesting {
  void add(char byte) {
    if (std::exchange(is_escaped, false)) {
      return;
    }
    is_escaped = in_text && byte == '\\';
    in_text = in_text != (byte == '"');
    if (!in_text) {
      depth += (byte == '[' || byte == '{' ? 1 : 0) - (byte == ']' || byte == '}' ? 1 : 0);
    }
  }

  int depth = 0;
  bool in_text = false;
  bool is_escaped = false;
};

bool ends_with_games_key(std::string_view text) {
  text = trim(text);
  return text.ends_with(':') && trim(text.substr(0, text.size() - 1)).ends_with("\"games\"");
}

}  // namespace

std::optional<JsonItem> JsonItems::next() {
  while (!text_.at_end()) {
    const char byte = text_.peek();
    if (byte == '{' || (is_in_array_ && (byte == '[' || byte == '"'))) {
      if (auto object = take_value()) {
        return object;
      }
    } else if (byte == ']' && is_in_array_) {
      text_.take();
      is_in_array_ = false;
      skip_rest_of_wrapper();
    } else if (byte == ',' || trim({&byte, 1}).empty() || (byte == '[' && !is_in_array_)) {
      is_in_array_ = text_.take() == '[' || is_in_array_;
    } else {
      const int line = text_.line();
      return JsonItem{line, text_.take_line(), "it is not a JSON object"};
    }
  }
  if (std::exchange(is_in_array_, false)) {
    return JsonItem{text_.line(), "[", "the array of games is cut short"};
  }
  return std::nullopt;
}

/// Returns nothing if the object only wraps the array of games, which is then next.
std::optional<JsonItem> JsonItems::take_value() {
  JsonItem item{text_.line()};
  JsonNesting nesting;
  do {
    const char byte = text_.take();
    if (byte == '[' && nesting.depth == 1 && !nesting.in_text && !is_in_array_ &&
        ends_with_games_key(item.text)) {
      is_in_array_ = is_in_wrapper_ = true;
      has_other_members_ = has_other_members_ || std::ranges::count(item.text, ':') > 1;
      return std::nullopt;
    }
    nesting.add(byte);
    item.text += byte;
    // In JSON Lines, a game that is cut short must not spoil the next.
    if (byte == '\n' && (nesting.in_text || text_.ahead(2) == "{\"")) {
      break;
    }
    if (nesting.depth > kDeepestJson || item.text.size() > TextStream::kLongestLine) {
      item.error =
          nesting.depth > kDeepestJson
              ? fmt::format("it is nested deeper than the limit of {}", kDeepestJson)
              : fmt::format("it is longer than the limit of {} bytes", TextStream::kLongestLine);
      text_.take_line();
      return item;
    }
  } while ((nesting.depth > 0 || nesting.in_text) && !text_.at_end());
  item.error = nesting.depth > 0 || nesting.in_text ? "it is cut short" : "";
  return item;
}

void JsonItems::skip_rest_of_wrapper() {
  for (JsonNesting nesting{std::exchange(is_in_wrapper_, false) ? 1 : 0};
       nesting.depth > 0 && !text_.at_end();) {
    has_other_members_ = has_other_members_ || text_.peek() == ':';
    nesting.add(text_.take());
  }
}

}  // namespace ludolab::records
