#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ludolab/core/any_game.hpp"
#include "ludolab/records/sgf.hpp"

// The Generic Game Format, in which GGS keeps Othello games and NBoard's protocol sends them.

namespace ludolab::othello {

bool begins_ggf(std::string_view line);
std::string write_ggf(const records::Entry& entry);

inline constexpr records::Format kGgf = {.name = "ggf",
                                         .title = "GGF",
                                         .read = records::read_sgf,
                                         .matches_line = begins_ggf,
                                         .write = write_ggf};

/// Reads the properties that GGF has and SGF lacks: the board and the type of game.
void read_ggf_property(std::string_view key, std::string_view value, records::Record& record);

/// Converts the value of BO, "8 CELLS SIDE", to a position. Black is `*`, and the cells may have
/// spaces between them.
std::string ggf_position(std::string_view board);

/// Writes a game. `properties` has those for the players, the result and the clock.
std::string ggf_text(const AnyGame& game, const AnyState& start, std::span<const AnyMove> moves,
                     std::string_view properties, std::span<const std::string> notes = {});

/// Writes a move in capitals, and a pass as PA.
std::string ggf_move_text(const AnyGame& game, AnyMove move);

/// Returns Black's lead in discs if that decided the game. After a forfeit it has the result's
/// sign.
int lead_of_black(const records::Entry& entry);

}  // namespace ludolab::othello
