#include "ludolab/core/rules/language/tokens.hpp"

#include <algorithm>

#include "ludolab/core/notation.hpp"
#include "ludolab/core/rules/values.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/unicode.hpp"

namespace ludolab::composed {
namespace {

std::string_view first_token(std::string_view text) {
  if (is_word(text)) {
    const std::string_view word = text.substr(0, text.find_first_not_of(kNameLetters));
    return word.substr(0, word.find_last_not_of('-') + 1);
  }
  if (const std::size_t digits = text.find_first_not_of("0123456789"); digits > 0) {
    return text.substr(0, digits);
  }
  if (const std::string_view pair = text.substr(0, 2);
      pair == "!=" || pair == "<=" || pair == ">=" || pair == "==") {
    return pair;
  }
  const std::optional<CodePoint> sign = first_code_point(text);
  return text.substr(0, sign ? sign->bytes : 1);
}

}  // namespace

std::vector<std::string_view> tokens_of(std::string_view text) {
  std::vector<std::string_view> tokens;
  for (text = trim(text); !text.empty(); text = trim(text.substr(tokens.back().size()))) {
    tokens.push_back(first_token(text));
  }
  return tokens;
}

bool is_word(std::string_view token) {
  return !token.empty() && token.front() >= 'a' && token.front() <= 'z';
}

bool names_cells(std::string_view word) {
  const std::vector<std::string_view> corners = split(word, '-');
  return corners.size() <= 2 && std::ranges::all_of(corners, [](std::string_view corner) {
           return parse_point(corner).has_value();
         });
}

}  // namespace ludolab::composed
