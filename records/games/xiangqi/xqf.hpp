#pragma once

#include "ludolab/records/format.hpp"

// XQF is XQStudio's format. A file has one game: a header of 1,024 bytes, and then its tree of
// moves, depth first. Versions after 1.0 are scrambled with keys that the header holds.

namespace ludolab::xiangqi {

bool is_xqf(const std::filesystem::path& path);
/// Reads the main line.
void read_xqf(std::istream& bytes, const std::filesystem::path& folder,
              const records::RecordSink& sink);

inline constexpr records::Format kXqf = {.name = "xqf",
                                         .title = "XQF",
                                         .read_binary = read_xqf,
                                         .matches_file = is_xqf,
                                         .is_binary = true,
                                         .text_encoding = "GB18030"};

}  // namespace ludolab::xiangqi
