#pragma once

#include "ludolab/records/conventions.hpp"
#include "ludolab/records/pgn.hpp"

// The container `FORMAT WXF` has a field on each line, and then PGN's move text between `START{`
// and `}END`.

namespace ludolab::xiangqi {

inline constexpr std::string_view kWxfEnd = "}END";

bool begins_wxf(std::string_view line);
/// Consumes everything up to the moves, or returns nothing if no header begins here.
std::optional<std::vector<records::PgnTag>> take_wxf_header(TextStream& text);
std::string write_wxf(const records::Entry& entry);
bool wxf_holds_tag(std::string_view name);

inline constexpr records::Format kWxf = {.name = "wxf",
                                         .title = "WXF",
                                         .read = records::read_pgn,
                                         .matches_line = begins_wxf,
                                         .write = write_wxf,
                                         .holds_tag = wxf_holds_tag};

}  // namespace ludolab::xiangqi
