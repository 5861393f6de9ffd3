#pragma once

#include <cstdint>
#include <optional>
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
/// and another letter case. Only the first `required` must be there; a missing one gives empty
/// cells. Throws an InputError that names the line.
std::vector<TableRow> read_table(std::string_view text, std::span<const std::string> columns,
                                 std::size_t required = SIZE_MAX);

/// The same, a line at a time.
class TableReader {
 public:
  struct Header {
    char separator;
    std::size_t width;
    std::vector<std::ptrdiff_t> places;  ///< of the wanted columns
  };

  TableReader(std::span<const std::string> columns, std::size_t required)
      : columns_(columns.begin(), columns.end()), required_(required) {}

  /// Nothing for a line that is no row.
  std::optional<TableRow> read(std::string_view line, int number);
  [[nodiscard]] bool has_a_header() const { return header_.has_value(); }

 private:
  std::vector<std::string> columns_;
  std::size_t required_;
  std::optional<Header> header_;
};

/// Whether any line is such a header.
bool has_table(std::string_view text, std::span<const std::string> columns, std::size_t required);

/// A user's text as a cell of CSV that no spreadsheet takes for a formula.
std::string csv_text(std::string_view text);

/// The text of such a cell, once its quotes are off.
std::string from_csv_text(std::string_view cell);

}  // namespace ludolab
