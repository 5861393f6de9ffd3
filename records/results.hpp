#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "ludolab/records/record.hpp"

namespace ludolab::records {

/// PGN's `1-0` is a win for White, who in Othello moves second.
inline Seat white_seat(const LoadedGame& game) { return is_othello(game) ? 1 : 0; }

/// From seat 0's lead.
inline std::uint8_t winners_by(double lead) {
  return lead == 0 ? 0 : Outcome::win(lead > 0 ? 0 : 1, "").winners;
}

/// From `1-0`, `0-1`, `1/2-1/2`, Xiangqi's `2-0` and its Chinese phrases, or Othello's `B+4` and
/// discs with Black's first. Nothing for any other text.
std::optional<std::uint8_t> winners_in(std::string_view result, const LoadedGame& game);

}  // namespace ludolab::records
