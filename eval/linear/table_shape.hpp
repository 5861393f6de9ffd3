#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "ludolab/eval/any_features.hpp"

namespace ludolab {

// Helpers with which games label their tables.

TableAxis counting_axis(std::string name, int first, int last);
/// The last label, such as "3+", also stands for all higher counts.
TableAxis capped_axis(std::string name, int first, int last);
/// The subsets of `items`, in the order of their bit masks.
TableAxis subsets_axis(std::string name, const std::vector<std::string>& items);
TableAxis as_rows(TableAxis axis);
TableAxis as_columns(TableAxis axis);
/// The rows of a board from 1, and its columns from a.
std::vector<TableAxis> board_axes(int rows, int columns);

/// An entry of a table, with the index of its label on each axis.
struct LabelledEntry {
  std::size_t entry = 0;
  std::vector<std::size_t> labels;
};

/// A table's axes, and its entries in their row-major order. An entry that several cells share
/// comes once for each.
struct LabelledTable {
  /// Numbers the entries if the features give the table no shape. Throws a logic_error if the shape
  /// does not fit the table.
  LabelledTable(const AnyFeatures& features, const FeatureTable& table);

  std::vector<TableAxis> axes;
  std::vector<LabelledEntry> entries;
};

}  // namespace ludolab
