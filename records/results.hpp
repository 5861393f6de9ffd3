#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ludolab/core/game.hpp"
#include "ludolab/records/conventions.hpp"

// Winners are a bit mask of seats, which is 0 for a draw.

namespace ludolab::records {

/// Returns the winner of a two-seat game from seat 0's lead.
inline std::uint8_t winners_by(double lead) {
  return lead == 0 ? 0 : Outcome::win(lead > 0 ? 0 : 1, "").winners;
}

/// Reads `1-0`, `0-1`, `1/2-1/2` and the game's own forms. Returns nothing for any other text.
std::optional<std::uint8_t> parse_result(std::string_view result, const GameBinding& game);

/// Reads a field that holds nothing but a result, and so may also be a colour, as in `Black wins`,
/// or `draw`.
std::optional<std::uint8_t> parse_result_field(std::string_view result, const GameBinding& game);

/// Whether a result is empty, or says that it is not known.
bool is_no_result(std::string_view result);
/// Whether a result has numbers that say more than who won.
bool has_a_margin(std::string_view result);

/// How a game was lost, if its reason is one that SGF and GGF mark.
enum class Loss { kOther, kOnTime, kByResignation, kByForfeit };

inline constexpr std::string_view kForfeitReason = "forfeit";

Loss loss_of(const GameRecord& game);

struct FinalScore {
  std::int64_t first;
  std::int64_t second;
};

/// Reads two numbers as in `47-17` or `2:0`.
std::optional<FinalScore> parse_final_score(std::string_view text);

/// Reads a list of seats such as "0 2". Throws an InputError for anything else.
std::uint8_t parse_winners(std::string_view text);
std::string winners_text(const Outcome& outcome);

}  // namespace ludolab::records
