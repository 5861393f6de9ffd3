#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ludolab {

struct TableField {
  std::string name;
  std::string value;
};

struct TableRow {
  int line = 0;                    ///< from 1
  std::vector<std::string> cells;  ///< of the wanted columns
  std::vector<TableField> fields;  ///< every cell, under the name that the header gives it
};

/// Returns a column's name as it is compared: in lower case, with `_` for a space or a hyphen.
std::string column_key(std::string_view name);

/// Reads the named columns of a table, in that order. Cells lie between tabs, commas, semicolons,
/// bars or spaces, perhaps in double quotes. The header may follow a title, and have other columns
/// and another letter case. Only the first `required` must be there; a missing one gives empty
/// cells. A wanted column may have several names, as in `moves|line`. Throws an InputError that
/// names the line.
std::vector<TableRow> read_table(std::string_view text, std::span<const std::string> columns,
                                 std::size_t required = SIZE_MAX);

/// Reads the tables that `read_table` accepts, one line at a time.
class TableReader {
 public:
  struct Header {
    char separator;
    std::vector<std::string> names;
    std::vector<std::ptrdiff_t> places;  ///< of the wanted columns
  };

  TableReader(std::span<const std::string> columns, std::size_t required)
      : columns_(columns.begin(), columns.end()), required_(required) {}

  /// Returns nothing for a title, a header, a comment or an empty line.
  std::optional<TableRow> read(std::string_view line, int number);
  [[nodiscard]] bool has_a_header() const { return header_.has_value(); }

 private:
  std::vector<std::string> columns_;
  std::size_t required_;
  std::optional<Header> header_;
};

/// Whether any line is a header that names the first `required` columns.
bool has_table(std::string_view text, std::span<const std::string> columns, std::size_t required);

/// Quotes text as a CSV cell. An apostrophe is put before a formula, against CSV injection.
std::string csv_text(std::string_view text);

/// Removes the apostrophe that `csv_text` adds. The cell must already be unquoted.
std::string from_csv_text(std::string_view cell);

}  // namespace ludolab
