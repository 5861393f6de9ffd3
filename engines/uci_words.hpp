#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/util/text.hpp"

namespace ludolab::engines {

/// UCCI and UGI are UCI with other words.
enum class UciFamily { kUci, kUcci, kUgi };

/// The command that begins the handshake. The engine ends it with this word and `ok`.
constexpr std::string_view handshake_command(UciFamily protocol) {
  if (protocol == UciFamily::kUci) {
    return "uci";
  }
  return protocol == UciFamily::kUcci ? "ucci" : "ugi";
}

/// A line of UCI, UCCI or UGI: keywords, each followed by its value, in any order. It refers to the
/// text that it was made from.
class Words {
 public:
  explicit Words(std::string_view line) : words_(split_words(line)) {}

  [[nodiscard]] std::string_view first() const { return words_.empty() ? "" : words_.front(); }
  [[nodiscard]] bool has(std::string_view keyword) const {
    return std::count(words_.begin(), words_.end(), keyword) > 0;
  }

  /// All the words after the keyword.
  [[nodiscard]] std::span<const std::string_view> rest(std::string_view keyword) const {
    const auto found = std::find(words_.begin(), words_.end(), keyword);
    return {found == words_.end() ? found : found + 1, words_.end()};
  }

  [[nodiscard]] std::string_view word(std::string_view keyword) const {
    return rest(keyword).empty() ? "" : rest(keyword).front();
  }
  [[nodiscard]] std::optional<std::int64_t> number(std::string_view keyword) const {
    return parse_integer(word(keyword));
  }

  /// The text between the keyword and the first of `ends`, with its spaces.
  [[nodiscard]] std::string text(std::string_view keyword,
                                 std::initializer_list<std::string_view> ends = {}) const {
    return joined(rest(keyword), ends);
  }

  static std::string joined(std::span<const std::string_view> words,
                            std::initializer_list<std::string_view> ends) {
    const auto end = std::find_first_of(words.begin(), words.end(), ends.begin(), ends.end());
    return end == words.begin() ? "" : std::string(words.front().begin(), (end - 1)->end());
  }

 private:
  std::vector<std::string_view> words_;
};

}  // namespace ludolab::engines
