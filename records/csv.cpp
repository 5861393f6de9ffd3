#include "ludolab/records/csv.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "ludolab/records/entry.hpp"
#include "ludolab/records/record.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/records/transcripts.hpp"
#include "ludolab/util/csv.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_stream.hpp"

namespace ludolab::records {
namespace {

enum CsvColumn {
  kMovesColumn,
  kGameColumn,
  kWinnersColumn,
  kReasonColumn,
  kOpeningColumn,
  kStartColumn,
  kResultColumn,
  kRedColumn,
  kWhiteColumn,
  kBlackColumn,
  kFirstAgentColumn
};

std::vector<std::string> csv_columns() {
  std::vector<std::string> columns = {"moves",         "game",           "winners", "reason",
                                      "opening_plies", "start_position", "result",  "red",
                                      "white",         "black"};
  for (Seat seat = 0; seat < kMaxSeats; ++seat) {
    columns.push_back(fmt::format("agent_{}", seat));
  }
  return columns;
}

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

void fill_from_row(const TableRow& row, const GameBinding& game, Record& record) {
  const auto cell = [&](int column) { return from_csv_text(row.cells[column]); };
  record.game = cell(kGameColumn);
  record.position = cell(kStartColumn);
  record.details.reason = lowercase(cell(kReasonColumn));
  record.details.opening_plies =
      static_cast<int>(std::clamp(parse_real(cell(kOpeningColumn)).value_or(0), 0.0, 1e6));
  record.winners = parse_result(narrowed(cell(kResultColumn)), game);
  if (!cell(kWinnersColumn).empty() || (!record.winners && !record.details.reason.empty())) {
    record.winners = parse_winners(cell(kWinnersColumn));
  }
  record.names[game.conventions.white_seat] =
      cell(cell(kRedColumn).empty() ? kWhiteColumn : kRedColumn);
  record.names[1 - game.conventions.white_seat] = cell(kBlackColumn);
  for (Seat seat = 0; seat < kMaxSeats; ++seat) {
    if (const std::string name = cell(kFirstAgentColumn + seat); !name.empty()) {
      record.names[seat] = name;
    }
  }
  add_transcript(cell(kMovesColumn), game, record);
  record.name_from = SIZE_MAX;
}

}  // namespace

bool is_csv_header(std::string_view line) { return has_table(line, csv_columns(), 1); }

void read_csv(TextStream& text, const GameBinding& game, const RecordSink& sink) {
  TableReader table(csv_columns(), 1);
  while (!text.at_end()) {
    Record record{.line = text.line()};
    const std::string line = take_row(text);
    try {
      const auto row = table.read(line, record.line);
      if (!row) {
        continue;
      }
      fill_from_row(*row, game, record);
    } catch (const InputError& error) {
      record.reject(error.what(), record.line);
    }
    sink(record);
  }
}

std::string write_csv_header(const LoggedRun& run) {
  const std::vector<std::string> columns = csv_columns();
  return fmt::format(
      "game,index,{},winners,reason,opening_plies,start_position,final_position,moves\n",
      join(std::span(columns).subspan(kFirstAgentColumn, run.seats), ","));
}

std::string write_csv(const Entry& entry) {
  const GameRecord& game = entry.record;
  std::string agents;
  for (Seat seat = 0; seat < game.seats(); ++seat) {
    agents += csv_text(entry.name(seat)) + ',';
  }
  return fmt::format("{},{},{}{},{},{},{},{},{}\n", csv_text(entry.run.game), game.slot.index,
                     agents, winners_text(game.outcome()), csv_text(game.reason),
                     game.opening_plies, csv_text(game.start_position),
                     csv_text(game.final_position), csv_text(join(entry.moves(), " ")));
}

}  // namespace ludolab::records
