#include "ludolab/records/results.hpp"

#include <algorithm>

#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

/// Removes the first of `words` that `text` begins with.
bool take_any(std::string_view& text, std::initializer_list<std::string_view> words) {
  const auto* const found =
      std::ranges::find_if(words, [&](std::string_view word) { return text.starts_with(word); });
  text.remove_prefix(found == words.end() ? 0 : found->size());
  return found != words.end();
}

/// 1 for Red, -1 for Black, and 0 if no side is named.
int take_side(std::string_view& text) {
  int side = take_any(text, {"红", "紅", "先"}) ? 1 : 0;
  side = side == 0 && take_any(text, {"黑", "后", "後"}) ? -1 : side;
  take_any(text, {"方"});
  take_any(text, {"先", "后", "後"});
  return side;
}

/// A side, what it did and perhaps against whom, as in 红先胜 or 黑方认输.
std::optional<std::uint8_t> winners_in_chinese(std::string_view phrase) {
  const int side = take_side(phrase);
  std::optional<std::uint8_t> winners;
  if (take_any(phrase, {"和棋", "和局", "和", "平局"})) {
    winners = 0;
  } else if (side != 0 && take_any(phrase, {"胜", "勝", "获胜", "獲勝"})) {
    winners = winners_by(side);
  } else if (side != 0 && take_any(phrase, {"负", "負", "认输", "認輸"})) {
    winners = winners_by(-side);
  }
  take_side(phrase);
  return phrase.empty() ? winners : std::nullopt;
}

}  // namespace

std::optional<std::uint8_t> winners_in(std::string_view result, const LoadedGame& game) {
  if (result == "1-0" || result == "0-1") {
    return Outcome::win(result == "1-0" ? white_seat(game) : 1 - white_seat(game), "").winners;
  }
  if (std::string_view rest = result;
      take_any(rest, {"1/2-1/2", "1/2", "½-½", "0.5-0.5"}) && rest.empty()) {
    return 0;
  }
  if (is_xiangqi(game) && !result.empty() && (result.front() & 0x80) != 0) {
    return winners_in_chinese(split(result, ',').back());
  }
  if (is_othello(game) && (result.starts_with("B+") || result.starts_with("W+"))) {
    return winners_by(result.front() == 'B' ? 1 : -1);
  }
  const auto first = take_number(result);
  const auto second = take_any(result, {"-", ":"}) ? take_number(result) : std::nullopt;
  if (!first || !second || !result.empty()) {
    return std::nullopt;
  }
  const double sum = *first + static_cast<double>(*second);
  const bool is_a_score = is_othello(game) ? sum > 1 : is_xiangqi(game) && sum == 2;
  return is_a_score ? std::optional(winners_by(*first - *second)) : std::nullopt;
}

}  // namespace ludolab::records
