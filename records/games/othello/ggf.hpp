#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "ludolab/core/any_game.hpp"
#include "ludolab/records/sgf.hpp"

// The Generic Game Format, in which GGS keeps Othello games and NBoard's protocol sends them.

namespace ludolab::othello {

bool begins_ggf(std::string_view line);
std::string write_ggf(const records::Entry& entry);
bool ggf_holds_tag(std::string_view name);

/// GGF has no property for an event or a round. It takes SGF's, which other readers pass over.
inline constexpr auto kGgfTags = std::to_array<records::TagAlias>({{"PC", "Site"},
                                                                   {"DT", "Date"},
                                                                   {"EV", "Event"},
                                                                   {"RO", "Round"},
                                                                   {"RB", "BlackElo"},
                                                                   {"RW", "WhiteElo"},
                                                                   {"TI", "Clock"},
                                                                   {"TB", "BlackClock"},
                                                                   {"TW", "WhiteClock"},
                                                                   {"TY", "GameType"},
                                                                   {"KB", "BlackKomiBid"},
                                                                   {"KW", "WhiteKomiBid"},
                                                                   {"KM", "Komi"}});

inline constexpr records::Format kGgf = {.name = "ggf",
                                         .title = "GGF",
                                         .read = records::read_sgf,
                                         .matches_line = begins_ggf,
                                         .write = write_ggf,
                                         .holds_tag = ggf_holds_tag};

/// Reads the properties that GGF has and SGF lacks: the board and the type of game.
void read_ggf_property(std::string_view key, std::string_view value, records::Record& record);

/// Converts the value of BO, "8 CELLS SIDE", to a position. Black is `*`, and the cells may have
/// spaces between them.
std::string ggf_position(std::string_view board);

/// Writes a game. `properties` has those for the players, the result and the clock. The place
/// and the type of game are filled in if it lacks them.
std::string ggf_text(const AnyGame& game, const AnyState& start, std::span<const AnyMove> moves,
                     std::string_view properties, std::span<const std::string> notes = {});

/// Writes a move in capitals, and a pass as PA.
std::string ggf_move_text(const AnyGame& game, AnyMove move);

}  // namespace ludolab::othello
