#include <algorithm>

#include <fmt/format.h>

#include "ludolab/core/delimited.hpp"
#include "ludolab/core/text.hpp"
#include "ludolab/records/formats.hpp"

namespace ludolab::records {
namespace {

enum CsvColumn {
  kMovesColumn,
  kGameColumn,
  kWinnersColumn,
  kReasonColumn,
  kOpeningColumn,
  kStartColumn,
  kFirstAgentColumn
};

std::vector<std::string> csv_columns() {
  std::vector<std::string> columns = {"moves",  "game",          "winners",
                                      "reason", "opening_plies", "start_position"};
  for (Seat seat = 0; seat < kMaxSeats; ++seat) {
    columns.push_back(fmt::format("agent_{}", seat));
  }
  return columns;
}

void fill_from_row(const TableRow& row, Record& record) {
  const auto cell = [&](int column) { return from_csv_text(row.cells[column]); };
  record.game = cell(kGameColumn);
  record.position = cell(kStartColumn);
  record.details.reason = lowercase(cell(kReasonColumn));
  record.details.opening_plies =
      static_cast<int>(std::clamp(parse_real(cell(kOpeningColumn)).value_or(0), 0.0, 1e6));
  if (!cell(kWinnersColumn).empty() || !record.details.reason.empty()) {
    record.winners = parse_winners(cell(kWinnersColumn));
  }
  for (Seat seat = 0; seat < kMaxSeats; ++seat) {
    record.names[seat] = cell(kFirstAgentColumn + seat);
  }
  for (const std::string_view move : split_words(row.cells[kMovesColumn])) {
    record.add_move(move, row.line);
  }
}

}  // namespace

bool is_csv(std::string_view head) { return has_table(head, csv_columns(), 1); }

void read_csv(TextStream& text, const LoadedGame& /*game*/, const RecordSink& sink) {
  TableReader table(csv_columns(), 1);
  while (!text.at_end()) {
    Record record{.line = text.line()};
    const std::string line = text.take_line();
    try {
      const auto row = table.read(line, record.line);
      if (!row) {
        continue;
      }
      fill_from_row(*row, record);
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
