#include "ludolab/records/results.hpp"

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::records {

std::optional<std::uint8_t> parse_result(std::string_view result, const GameBinding& game) {
  const Conventions& conventions = game.conventions;
  if (result == "1-0" || result == "0-1") {
    return Outcome::win(result == "1-0" ? conventions.white_seat : 1 - conventions.white_seat, "")
        .winners;
  }
  if (result == "1/2-1/2" || result == "1/2" || result == "½-½" || result == "0.5-0.5") {
    return 0;
  }
  return conventions.parse_result == nullptr ? std::nullopt : conventions.parse_result(result);
}

std::optional<FinalScore> parse_final_score(std::string_view text) {
  const std::optional<int> first = take_number(text);
  if (!first || (!text.starts_with('-') && !text.starts_with(':'))) {
    return std::nullopt;
  }
  text.remove_prefix(1);
  const std::optional<int> second = take_number(text);
  return second && text.empty() ? std::optional(FinalScore{*first, *second}) : std::nullopt;
}

std::uint8_t parse_winners(std::string_view text) {
  std::uint8_t winners = 0;
  for (const std::string_view word : split_words(text)) {
    const double seat = parse_real(word).value_or(-1);
    if (seat < 0 || seat >= kMaxSeats || seat != static_cast<int>(seat)) {
      throw InputError(fmt::format("the winner {} is not a seat", quote(word)));
    }
    winners |= 1U << static_cast<int>(seat);
  }
  return winners;
}

std::string winners_text(const Outcome& outcome) {
  std::string text;
  for (const Seat seat : outcome.winning_seats()) {
    text += fmt::format("{}{}", text.empty() ? "" : " ", seat);
  }
  return text;
}

}  // namespace ludolab::records
