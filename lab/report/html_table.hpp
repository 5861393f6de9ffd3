#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "ludolab/lab/report/data_table.hpp"
#include "ludolab/lab/report/markup.hpp"
#include "ludolab/lab/study/anchored_rating.hpp"

namespace ludolab::lab {

struct TableCell {
  /// CSV gets the `numbers` or, if there are none, the text that is shown.
  TableCell(Markup content, std::vector<CellNumber> values = {})
      : shown(std::move(content)), numbers(std::move(values)) {}

  Markup shown;
  std::vector<CellNumber> numbers;
  /// Shown before a row's name, but not saved, since the key columns say the same.
  std::string prefix;
  bool is_saved = true;  ///< false if the key columns say the same
  std::string brief;     ///< as in `DataTable::Entry`
};

/// The CSV column that says whether a rating is only a bound.
inline CellNumber bound_column(Bound bound) { return {"_bound", 0, bound_name(bound)}; }

TableCell rating_cell(const AnchoredRating& rating);

using MarkupRow = std::vector<TableCell>;

enum class TableLayout {
  kGrid,     ///< scrolls by itself if it is too wide
  kRecords,  ///< on a narrow screen, each row is a block of labelled values
  kText,     ///< the same, with cells that are aligned left and may wrap
};

/// A table, with the links that save it. The first cell of a row is its name. `keys` has the key
/// columns of each row, unless the whole table is about one run.
Markup table(const std::vector<std::string>& header, std::span<const MarkupRow> rows,
             TableLayout layout = TableLayout::kGrid, std::vector<KeyColumns> keys = {});

/// A table with the layout `kText`.
Markup text_table(const std::vector<std::string>& header, std::span<const MarkupRow> rows);

}  // namespace ludolab::lab
