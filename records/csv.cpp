#include "ludolab/records/csv.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/records/entry.hpp"
#include "ludolab/records/fields.hpp"
#include "ludolab/records/notes.hpp"
#include "ludolab/records/record.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/util/csv.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_stream.hpp"

namespace ludolab::records {
namespace {

/// Reads a row, which takes several lines if a quoted cell has line breaks.
std::string take_row(TextStream& text) {
  constexpr std::size_t kLongestQuote = 1000;
  std::string row = text.take_line();
  auto quotes = std::count(row.begin(), row.end(), '"');
  while (quotes % 2 == 1 && row.size() < TextStream::kLongestLine &&
         text.ahead(kLongestQuote).find('"') != std::string_view::npos &&
         row.size() - row.rfind('"') < kLongestQuote) {
    const std::string line = text.take_line();
    quotes += std::count(line.begin(), line.end(), '"');
    row += ' ' + line;
  }
  return row;
}

}  // namespace

bool is_csv_header(std::string_view line) {
  // A single word such as "Result" is likelier a title.
  const bool is_one_word = line.find_first_of("\t,;|") == std::string_view::npos;
  return has_table(line, game_columns(), 1) &&
         (!is_one_word || lowercase(line).find("moves") != std::string::npos);
}

void read_csv(TextStream& text, const GameBinding& game, const RecordSink& sink) {
  TableReader table(game_columns(), 1);
  while (!text.at_end()) {
    Record record{.line = text.line()};
    const std::string line = take_row(text);
    try {
      const auto row = table.read(line, record.line);
      if (!row) {
        if (!table.has_a_header() && !trim(line).empty() && !line.starts_with('#')) {
          report_stray_text(sink, record.line);
        }
        continue;
      }
      add_fields(row->fields, game, record);
    } catch (const InputError& error) {
      record.reject(error.what(), record.line);
    }
    sink(record);
  }
}

std::string write_csv_header(const LoggedRun& run) {
  std::string header = "game,index";
  for (Seat seat = 0; seat < run.seats; ++seat) {
    header += fmt::format(",agent_{}", seat);
  }
  header += ",winners,reason,opening_plies,start_position,final_position,moves";
  for (const std::string& tag : run.tags.names) {
    header += ',' + csv_text(column_for_tag(tag));
  }
  return header + '\n';
}

std::string write_csv(const Entry& entry) {
  const GameRecord& game = entry.record;
  std::string agents;
  for (Seat seat = 0; seat < game.seats(); ++seat) {
    agents += csv_text(entry.name(seat)) + ',';
  }
  std::string tags;
  for (const std::string& tag : entry.run.tags.names) {
    tags += ',' + csv_text(tag_value(game.tags, tag));
  }
  return fmt::format("{},{},{}{},{},{},{},{},{}{}\n", csv_text(entry.run.game), game.slot.index,
                     agents, winners_text(game.outcome()), csv_text(game.reason),
                     game.opening_plies, csv_text(game.start_position),
                     csv_text(game.final_position), csv_text(join(entry.moves(), " ")), tags);
}

}  // namespace ludolab::records
