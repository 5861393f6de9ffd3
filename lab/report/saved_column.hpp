#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace ludolab::lab {

/// A column of a table that is being written to a file.
struct SavedColumn {
  std::string name;
  std::vector<std::string> cells;

  /// Whether a cell has digits and no word, so that the column is aligned right.
  [[nodiscard]] bool has_figures() const {
    return std::ranges::any_of(cells, [](const std::string& cell) {
      return cell.find_first_of("0123456789") != std::string::npos &&
             cell.find_first_not_of("0123456789+-.%() ?±–≥≤") == std::string::npos;
    });
  }
};

using SavedColumns = std::vector<SavedColumn>;

}  // namespace ludolab::lab
