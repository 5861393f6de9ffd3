#include "ludolab/eval/linear/table_shape.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

namespace ludolab {

[[gnu::cold]] TableAxis counting_axis(std::string name, int first, int last) {
  TableAxis axis{std::move(name)};
  for (int count = first; count <= last; ++count) {
    axis.labels.push_back(std::to_string(count));
  }
  return axis;
}

[[gnu::cold]] TableAxis capped_axis(std::string name, int first, int last) {
  TableAxis axis = counting_axis(std::move(name), first, last);
  axis.labels.back() += '+';
  return axis;
}

[[gnu::cold]] TableAxis subsets_axis(std::string name, const std::vector<std::string>& items) {
  TableAxis axis{std::move(name), {"none"}};
  for (const std::string& item : items) {
    for (std::size_t subset = 0, known = axis.labels.size(); subset < known; ++subset) {
      axis.labels.push_back(subset == 0 ? item : fmt::format("{} {}", axis.labels[subset], item));
    }
  }
  return axis;
}

TableAxis as_rows(TableAxis axis) {
  axis.role = TableAxis::Role::kRows;
  return axis;
}

TableAxis as_columns(TableAxis axis) {
  axis.role = TableAxis::Role::kColumns;
  return axis;
}

[[gnu::cold]] std::vector<TableAxis> board_axes(int rows, int columns) {
  std::vector<TableAxis> axes = {counting_axis("row", 1, rows), as_columns({"column"})};
  axes.front().role = TableAxis::Role::kRowsUpward;
  for (int column = 0; column < columns; ++column) {
    axes.back().labels.emplace_back(1, static_cast<char>('a' + column));
  }
  return axes;
}

[[gnu::cold]] LabelledTable::LabelledTable(const AnyFeatures& features, const FeatureTable& table) {
  TableShape shape = features.shape_of(table);
  axes = std::move(shape.axes);
  if (axes.empty()) {
    axes.push_back(counting_axis("entry", 0, static_cast<int>(table.size) - 1));
  }
  std::size_t combinations = 1;
  for (const TableAxis& axis : axes) {
    combinations *= axis.labels.size();
  }
  const auto past_the_end = [&](std::optional<std::size_t> entry) { return entry >= table.size; };
  if (combinations != (shape.entries.empty() ? table.size : shape.entries.size()) ||
      std::ranges::any_of(shape.entries, past_the_end)) {
    throw std::logic_error(fmt::format("the shape of the table {} does not fit it", table.name));
  }
  for (std::size_t index = 0; index < combinations; ++index) {
    if (const auto entry = shape.entries.empty() ? index : shape.entries[index]) {
      entries.push_back({*entry, std::vector<std::size_t>(axes.size())});
      for (std::size_t axis = axes.size(), rest = index; axis-- > 0;) {
        entries.back().labels[axis] = rest % axes[axis].labels.size();
        rest /= axes[axis].labels.size();
      }
    }
  }
}

}  // namespace ludolab
