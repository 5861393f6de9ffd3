#pragma once

#include "ludolab/records/format.hpp"
#include "ludolab/records/tags.hpp"

namespace ludolab::records {

/// Reads JSON Lines, and arrays of games.
void read_jsonl(TextStream& text, const GameBinding& game, const RecordSink& sink);
bool begins_json(std::string_view text);
std::string write_jsonl(const Entry& entry);

/// Quotes and escapes a text. Bytes that are not UTF-8 are replaced.
std::string json_string(std::string_view text);

inline constexpr Format kJsonLines = {.name = "jsonl",
                                      .title = "JSON Lines",
                                      .read = read_jsonl,
                                      .matches_line = begins_json,
                                      .write = write_jsonl,
                                      .needs_rules = false,
                                      .holds_tag = holds_any_tag};

}  // namespace ludolab::records
