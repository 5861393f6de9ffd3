#pragma once

#include <span>

#include "ludolab/records/format.hpp"

namespace ludolab::records {

/// The tag that says who forfeited a game, and why.
inline constexpr std::string_view kForfeitTag = "TerminationDetails";

/// Reads PGN, and also numbered moves without tags.
void read_pgn(TextStream& text, const GameBinding& game, const RecordSink& sink);
std::string write_pgn(const Entry& entry);
/// Whether a tag is none of those that hold a game's names, position, result or notation.
bool is_free_pgn_tag(std::string_view name);

inline constexpr Format kPgn = {.name = "pgn",
                                .title = "PGN",
                                .read = read_pgn,
                                .write = write_pgn,
                                .holds_tag = is_free_pgn_tag};

// These parts also serve containers that wrap PGN's move text.

/// Consumes one space or comma if it is next, and returns whether it was.
bool skip_pgn_space(TextStream& text);
/// Returns `1-0`, `0-1`, `1/2-1/2` or `*`.
std::string_view pgn_result(const Entry& entry);
/// Numbers the moves, puts `ending` after them, and wraps the lines.
std::string pgn_move_text(const Entry& entry, std::span<const std::string> moves,
                          std::string_view ending);

}  // namespace ludolab::records
