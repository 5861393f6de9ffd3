#pragma once

#include "ludolab/records/format.hpp"

namespace ludolab::records {

/// Reads one game from each line.
void read_transcripts(TextStream& text, const GameBinding& game, const RecordSink& sink);
std::string write_transcript(const Entry& entry);

inline constexpr Format kTranscript = {.name = "transcript",
                                       .title = "a transcript",
                                       .read = read_transcripts,
                                       .write = write_transcript};

enum class Begins { kWithMoves, kWithPosition, kWithEither };

/// Adds what one line, cell or flag says to a record: a position, moves and a result, or a whole
/// game with brackets, as in PGN. Returns whether the text names where the game starts.
bool add_text(std::string_view text, Begins begins, const GameBinding& game, Record& record);

}  // namespace ludolab::records
