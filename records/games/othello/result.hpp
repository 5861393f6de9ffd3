#pragma once

#include <cstdint>
#include <optional>

#include "ludolab/records/entry.hpp"

// The score of a game in discs, as GGF and SGF give it.

namespace ludolab::othello {

/// Returns Black's lead, with the empty cells for the winner and less any komi. For a game that
/// stopped early it is the lead that its record gave, if there was one.
std::optional<double> final_lead_of_black(const records::Entry& entry);

/// Returns the winners of a finished game with a tag `Komi`, and otherwise nothing. Servers differ
/// in the sign of komi, so a stated result stands if either sign gives it.
std::optional<std::uint8_t> winners_with_komi(const GameRecord& game,
                                              std::optional<std::uint8_t> stated);

}  // namespace ludolab::othello
