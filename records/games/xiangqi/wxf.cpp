#include "ludolab/records/games/xiangqi/wxf.hpp"

#include <cctype>

#include <fmt/core.h>

#include "ludolab/records/entry.hpp"
#include "ludolab/records/games/xiangqi/notations.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_stream.hpp"

namespace ludolab::xiangqi {
namespace {

/// Consumes the keyword START, but not a field such as STARTTIME.
bool take_start(TextStream& text) {
  const std::string_view next = text.ahead(6);
  return std::isalpha(static_cast<unsigned char>(next.back())) == 0 && text.take("START");
}

}  // namespace

bool begins_wxf(std::string_view line) { return take_word(line) == "format" && line == "wxf"; }

std::optional<std::vector<records::PgnTag>> take_wxf_header(TextStream& text) {
  constexpr std::size_t kMostFields = 1000;
  if (!text.take("FORMAT")) {
    return std::nullopt;
  }
  std::vector<records::PgnTag> fields;
  for (text.take_line();
       !text.at_end() && !take_start(text) && !equal_ignoring_case(text.ahead(6), "FORMAT");) {
    if (records::skip_pgn_space(text)) {
      continue;
    }
    const std::string line = text.take_line();
    std::string_view value = line;
    const std::string_view name = take_word(value);
    // A rating and more may follow a semicolon, which a name may also contain.
    value = value.substr(0, value.find(value.find(" ;") == std::string_view::npos ? ";" : " ;"));
    if (fields.size() < kMostFields) {
      fields.push_back({std::string(name), std::string(value), text.line()});
    }
  }
  while (records::skip_pgn_space(text)) {
  }
  text.take("{");
  return fields;
}

std::string write_wxf(const records::Entry& entry) {
  const std::string& position = entry.record.start_position;
  return fmt::format("FORMAT  WXF\nRED     {} ;\nBLACK   {} ;\nRESULT  {}\n{}START{{\n{}\n{}\n\n",
                     entry.name(0), entry.name(1), records::pgn_result(entry),
                     position.empty() ? "" : fmt::format("FEN     {}\n", position),
                     records::pgn_move_text(entry, wxf_moves(entry), ""), kWxfEnd);
}

}  // namespace ludolab::xiangqi
