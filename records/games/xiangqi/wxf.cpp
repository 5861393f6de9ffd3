#include "ludolab/records/games/xiangqi/wxf.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include <fmt/core.h>

#include "ludolab/records/entry.hpp"
#include "ludolab/records/games/xiangqi/notations.hpp"
#include "ludolab/records/tags.hpp"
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
    const bool is_red = equal_ignoring_case(name, "RED");
    if (is_red || equal_ignoring_case(name, "BLACK")) {
      const std::size_t end = std::min(
          value.find(value.find(" ;") == std::string_view::npos ? ";" : " ;"), value.size());
      const std::vector<std::string_view> details = split(value.substr(end), ';');
      if (details.size() > 1 && parse_integer(trim(details[1])) && fields.size() < kMostFields) {
        fields.push_back({is_red ? "RedElo" : "BlackElo", std::string(details[1]), text.line()});
      }
      value = value.substr(0, end);
    }
    if (fields.size() < kMostFields) {
      value = value.substr(0, value.ends_with(" ;") ? value.size() - 2 : value.size());
      fields.push_back({std::string(name), std::string(value), text.line()});
    }
  }
  while (records::skip_pgn_space(text)) {
  }
  text.take("{");
  return fields;
}

bool wxf_holds_tag(std::string_view name) {
  const std::string key = lowercase(name);
  return records::is_free_pgn_tag(key) && key != "start" && !key.starts_with("start_") &&
         !key.starts_with("format");
}

std::string write_wxf(const records::Entry& entry) {
  constexpr auto kOwnFields = std::to_array<std::string_view>({"Event", "Site", "Date", "Round"});
  std::string fields;
  for (const auto& [name, value] : entry.record.tags) {
    if (const std::string key = records::symbol_for_tag(name); wxf_holds_tag(key)) {
      fields += fmt::format("{:<7} {}\n",
                            std::ranges::count(kOwnFields, key) > 0 ? uppercase(key) : key, value);
    }
  }
  const std::string& position = entry.record.start_position;
  return fmt::format("FORMAT  WXF\nRED     {} ;\nBLACK   {} ;\nRESULT  {}\n{}{}START{{\n{}\n{}\n\n",
                     entry.name(0), entry.name(1), records::pgn_result(entry), fields,
                     position.empty() ? "" : fmt::format("FEN     {}\n", position),
                     records::pgn_move_text(entry, wxf_moves(entry), ""), kWxfEnd);
}

}  // namespace ludolab::xiangqi
