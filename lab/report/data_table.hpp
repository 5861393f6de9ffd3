#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/lab/report/swept_values.hpp"

namespace ludolab::lab {

/// A number in a table's cell, at its full precision.
struct CellNumber {
  /// Its column in CSV. A name that is empty or begins with `_` is added to the name of the cell's
  /// column.
  std::string name;
  double value = 0;
  std::optional<std::string_view> word{};  ///< a constant that is written in place of the value
};

/// The content of a table, for saving.
struct DataTable {
  struct Entry {
    std::string text;
    std::vector<CellNumber> numbers{};  ///< in CSV, these take the place of the text
    std::string brief{};  ///< for LaTeX, the text without what the key columns say, if that differs
  };

  std::vector<std::string> header;
  std::vector<std::vector<Entry>> rows;  ///< each as long as the header
  std::vector<KeyColumns> keys;          ///< by row; they are saved as the first columns

  [[nodiscard]] std::string csv() const;
  /// A table in GitHub Flavored Markdown.
  [[nodiscard]] std::string markdown() const;
  /// A `tabular` environment, which needs no package and is laid out to fit a page.
  [[nodiscard]] std::string latex() const;
};

/// Whether a file begins as one that a DataTable wrote.
bool begins_as_a_table(std::string_view text);

}  // namespace ludolab::lab
