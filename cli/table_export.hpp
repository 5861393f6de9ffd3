#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ludolab/cli/arguments.hpp"
#include "ludolab/lab/report/data_table.hpp"
#include "ludolab/workflows/output_file.hpp"

namespace ludolab::cli {

/// Throws an InputError unless the file is a chart or a table that ludolab wrote. A CSV file must
/// also have the header of the new `text`, if that is not empty.
void check_can_replace_figure(std::string_view text, const std::string& path);

Flag export_flag(std::optional<std::string>& path);

/// The file of --export, whose extension chooses CSV, Markdown or LaTeX. It replaces only a table
/// that ludolab wrote.
class TableExport : OutputFile {
 public:
  /// Throws an InputError for another extension, or a file that may not be written.
  TableExport(const std::string& path, const std::vector<std::string>& logs);

  /// `keys` are those of every row. The note goes below the table unescaped, except in CSV.
  void write(lab::DataTable table, lab::KeyColumns keys, std::string_view note = "") const;
};

}  // namespace ludolab::cli
