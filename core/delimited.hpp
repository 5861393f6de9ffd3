#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ludolab {

struct TableRow {
  int line = 0;  ///< from 1
  std::vector<std::string> cells;
};

/// The named columns of a table, in that order. Its cells lie between tabs, commas, semicolons,
/// bars or spaces, perhaps in double quotes. The header may follow a title, and have other columns
/// and another letter case. Throws an InputError that names the line.
std::vector<TableRow> read_table(std::string_view text, std::span<const std::string> columns);

/// A user's text as a cell of CSV that no spreadsheet takes for a formula.
std::string csv_text(std::string_view text);

}  // namespace ludolab
