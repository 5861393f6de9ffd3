#include "ludolab/util/csv.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ludolab/records/formats.hpp"
#include "ludolab/records/results.hpp"
#include "ludolab/util/text.hpp"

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

/// With the further lines of a quoted cell.
std::string take_row(TextStream& text) {
  constexpr std::size_t kLongestQuote = 1000;
  std::string row = text.take_line();
  auto quotes = std::ranges::count(row, '"');
  while (quotes % 2 == 1 && row.size() < TextStream::kLongestLine &&
         text.ahead(kLongestQuote).find('"') != std::string_view::npos &&
         row.size() - row.rfind('"') < kLongestQuote) {
    const std::string line = text.take_line();
    quotes += std::ranges::count(line, '"');
    row += ' ' + line;
  }
  return row;
}

void fill_from_row(const TableRow& row, const LoadedGame& game, Record& record) {
  const auto cell = [&](int column) { return from_csv_text(row.cells[column]); };
  record.game = cell(kGameColumn);
  record.position = cell(kStartColumn);
  record.details.reason = lowercase(cell(kReasonColumn));
  record.details.opening_plies =
      static_cast<int>(std::clamp(parse_real(cell(kOpeningColumn)).value_or(0), 0.0, 1e6));
  record.winners = winners_in(narrowed(cell(kResultColumn)), game);
  if (!cell(kWinnersColumn).empty() || (!record.winners && !record.details.reason.empty())) {
    record.winners = parse_winners(cell(kWinnersColumn));
  }
  record.names[white_seat(game)] = cell(cell(kRedColumn).empty() ? kWhiteColumn : kRedColumn);
  record.names[1 - white_seat(game)] = cell(kBlackColumn);
  for (Seat seat = 0; seat < kMaxSeats; ++seat) {
    if (const std::string name = cell(kFirstAgentColumn + seat); !name.empty()) {
      record.names[seat] = name;
    }
  }
  add_transcript(cell(kMovesColumn), game, record);
  record.name_from = SIZE_MAX;
}

}  // namespace

bool is_csv(std::string_view head) { return has_table(head, csv_columns(), 1); }

void read_csv(TextStream& text, const LoadedGame& game, const RecordSink& sink) {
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
      record.spoil(error.what(), record.line);
    }
    sink(record);
  }
}

std::string csv_heading(const LoggedRun& run) {
  const std::vector<std::string> columns = csv_columns();
  return fmt::format(
      "game,index,{},winners,reason,opening_plies,start_position,final_position,moves\n",
      fmt::join(std::span(columns).subspan(kFirstAgentColumn, run.seats), ","));
}

std::string csv_entry(const Entry& entry) {
  const GameRecord& game = entry.record;
  std::string agents;
  for (Seat seat = 0; seat < game.seats(); ++seat) {
    agents += csv_text(entry.name(seat)) + ',';
  }
  return fmt::format("{},{},{}{},{},{},{},{},{}\n", csv_text(entry.run.game), game.slot.index,
                     agents, fmt::join(game.outcome().winning_seats(), " "), csv_text(game.reason),
                     game.opening_plies, csv_text(game.start_position),
                     csv_text(game.final_position),
                     csv_text(fmt::to_string(fmt::join(game.column(&PlyRecord::move), " "))));
}

}  // namespace ludolab::records
