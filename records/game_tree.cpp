#include "ludolab/records/game_tree.hpp"

#include <cctype>
#include <optional>
#include <utility>

#include "ludolab/records/record.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

/// Whether the file ends here or the next game begins.
bool at_end_of_game(TextStream& text) {
  return text.at_end() || (text.peek() == '(' && equal_ignoring_case(text.ahead(5), "(;GM["));
}

/// Reads a value in brackets, or returns nothing if the game ends before the closing bracket.
std::optional<std::string> take_value(TextStream& text) {
  std::string value;
  for (text.take(); !at_end_of_game(text);) {
    const char next = text.take();
    if (next == ']') {
      return value;
    }
    value.append(value.size() <= kLongestTag ? 1 : 0, next == '\\' ? text.take() : next);
  }
  return std::nullopt;
}

}  // namespace

TreeErrors parse_game_tree(TextStream& text,
                           const std::function<void(const TreeProperty&)>& visit) {
  TreeErrors errors;
  std::string key;
  bool key_has_a_value = false;
  bool in_main_line = true;
  std::int64_t depth = 1;
  while (depth > 0 && !at_end_of_game(text)) {
    if (const int line = text.line(); text.peek() == '[') {
      std::optional<std::string> value = take_value(text);
      errors.unclosed_value = !value;
      if (value && in_main_line) {
        visit({lowercase(key), *std::move(value), line});
      }
      key_has_a_value = true;
    } else if (const char next = text.take(); std::isalpha(static_cast<unsigned char>(next)) != 0) {
      key = (std::exchange(key_has_a_value, false) ? "" : key.substr(0, 3)) + next;
    } else {
      depth += (next == '(' ? 1 : 0) - (next == ')' ? 1 : 0);
      errors.has_variations = errors.has_variations || (!in_main_line && next == '(');
      // The main line is everything before the first closing parenthesis.
      in_main_line = in_main_line && next != ')';
      errors.too_deep = errors.too_deep || depth > kDeepestNesting;
    }
  }
  errors.unclosed_tree = depth > 0;
  return errors;
}

bool begins_game_tree(std::string_view line) {
  return line.find("(;") != std::string_view::npos || line == "(";
}

std::string escape_property(std::string_view text) {
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_special =
        text[at] == ']' || text[at] == '\\' || text.substr(at).starts_with("(;");
    escaped.append(is_special ? 1 : 0, '\\') += text[at];
  }
  return escaped;
}

}  // namespace ludolab::records
