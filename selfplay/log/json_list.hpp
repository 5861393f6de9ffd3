#pragma once

#include <algorithm>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace ludolab {

/// Writes the JSON lists of the log straight into text, in a buffer that it reuses. Building them
/// as JSON values would take longer than playing a fast game.
class JsonListWriter {
 public:
  struct TextOrNull {
    std::string_view text;
  };

  /// Lists a field of each item: an integer, a score, a text, or a text that is null if empty. The
  /// result is valid until the next call.
  template <class Items, class Field = std::identity>
  std::string_view list(const Items& items, Field field = {}) {
    std::size_t room = 2;
    for (const auto& item : items) {
      room += 1 + longest_json(std::invoke(field, item));
    }
    buffer_.resize(std::max(buffer_.size(), room));
    char* out = buffer_.data();
    *out++ = '[';
    for (const auto& item : items) {
      out = write(out, std::invoke(field, item));
      *out++ = ',';
    }
    out -= items.empty() ? 0 : 1;
    *out++ = ']';
    return {buffer_.data(), out};
  }

 private:
  static constexpr std::size_t kLongestNumber = 32;

  static std::size_t longest_json(std::integral auto /*number*/) { return kLongestNumber; }
  static std::size_t longest_json(const std::optional<double>& /*score*/) { return kLongestNumber; }
  static std::size_t longest_json(std::string_view text) { return 4 + 6 * text.size(); }
  static std::size_t longest_json(TextOrNull value) { return longest_json(value.text); }

  static char* write(char* out, std::integral auto number) {
    if (number >= 0 && number <= 9) {
      *out = static_cast<char>('0' + number);
      return out + 1;
    }
    return std::to_chars(out, out + kLongestNumber, number).ptr;
  }

  static char* write(char* out, const std::optional<double>& score) {
    return score ? write_score(out, *score) : write_null(out);
  }

  static char* write(char* out, std::string_view text) {
    char* end = out;
    *end++ = '"';
    for (const char letter : text) {
      if (letter < ' ' || letter > '~' || letter == '"' || letter == '\\') {
        return write_escaped(out, text);
      }
      *end++ = letter;
    }
    *end++ = '"';
    return end;
  }

  static char* write(char* out, TextOrNull value) {
    return value.text.empty() ? write_null(out) : write(out, value.text);
  }

  static char* write_null(char* out) { return std::copy_n("null", 4, out); }
  static char* write_score(char* out, double score);
  static char* write_escaped(char* out, std::string_view text);

  std::vector<char> buffer_;
};

}  // namespace ludolab
