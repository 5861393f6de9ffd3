#pragma once

#include "ludolab/records/format.hpp"
#include "ludolab/records/tags.hpp"

namespace ludolab::records {

void read_csv(TextStream& text, const GameBinding& game, const RecordSink& sink);
bool is_csv_header(std::string_view line);
std::string write_csv_header(const LoggedRun& run);
std::string write_csv(const Entry& entry);

inline constexpr Format kCsv = {.name = "csv",
                                .title = "CSV",
                                .read = read_csv,
                                .write_header = write_csv_header,
                                .write = write_csv,
                                .needs_rules = false,
                                .holds_tag = holds_any_tag};

}  // namespace ludolab::records
