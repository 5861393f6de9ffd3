#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include "ludolab/core/text.hpp"
#include "ludolab/records/record.hpp"

namespace ludolab::records {

/// PGN's `1-0` is a win for White, who in Othello moves second.
inline Seat white_seat(const LoadedGame& game) { return is_othello(game) ? 1 : 0; }

/// From seat 0's lead.
inline std::uint8_t winners_by(double lead) {
  return lead == 0 ? 0 : Outcome::win(lead > 0 ? 0 : 1, "").winners;
}

/// From `1-0`, `0-1`, `1/2-1/2`, their Chinese words, or Othello's discs with Black's first.
inline std::optional<std::uint8_t> winners_in(std::string_view result, const LoadedGame& game) {
  const auto says = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(
        words, [&](std::string_view word) { return result.find(word) != std::string_view::npos; });
  };
  if (result == "1-0" || result == "0-1") {
    return Outcome::win(result == "1-0" ? white_seat(game) : 1 - white_seat(game), "").winners;
  }
  if (says({"1/2", "½", "0.5-0.5", "和"})) {
    return 0;
  }
  if (says({"胜", "勝", "负", "負"})) {
    return winners_by(says({"黑"}) == says({"负", "負"}) ? 1 : -1);
  }
  const auto black = take_number(result);
  const auto white =
      result.starts_with('-') && is_othello(game) ? parse_integer(result.substr(1)) : std::nullopt;
  return black && white >= 0 ? std::optional(winners_by(*black - static_cast<double>(*white)))
                             : std::nullopt;
}

}  // namespace ludolab::records
