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

/// Appends the moves in `text` to the record, without their move numbers.
void add_transcript(std::string_view text, const GameBinding& game, Record& record);

}  // namespace ludolab::records
