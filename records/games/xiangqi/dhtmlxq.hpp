#pragma once

#include "ludolab/records/format.hpp"

// DhtmlXQ is the markup of dpxq.com and of forums: `[DhtmlXQ_NAME]value[/DhtmlXQ_NAME]`, often
// inside a web page.

namespace ludolab::xiangqi {

bool begins_dhtmlxq(std::string_view line);
/// Reads the main line of each game.
void read_dhtmlxq(TextStream& text, const records::GameBinding& game,
                  const records::RecordSink& sink);

inline constexpr records::Format kDhtmlXq = {
    .name = "dhtmlxq", .title = "DhtmlXQ", .read = read_dhtmlxq, .matches_line = begins_dhtmlxq};

}  // namespace ludolab::xiangqi
