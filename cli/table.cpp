#include "ludolab/cli/table.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ludolab/util/display_width.hpp"

namespace ludolab::cli {
Table::Table(std::string alignments, Row header) : alignments_(std::move(alignments)) {
  if (!header.empty()) {
    add(std::move(header));
  }
}

void Table::add(Row row) {
  row.resize(alignments_.size());
  rows_.push_back(std::move(row));
}

std::string Table::text() const {
  std::vector<std::size_t> widths(alignments_.size());
  for (const Row& row : rows_) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], display_width(row[column]));
    }
  }
  std::string text;
  for (const Row& row : rows_) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - display_width(row[column]), ' ');
      line += (alignments_[column] == '<' ? row[column] + padding : padding + row[column]) + "  ";
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string compact(double number) {
  constexpr double kRoundsToAThousand = 999.5;
  for (const std::string_view suffix : {"", "k", "M", "G"}) {
    if (number < kRoundsToAThousand) {
      return fmt::format("{:.3g}{}", number, suffix);
    }
    number /= 1000;
  }
  return fmt::format("{:.3g}T", number);
}

}  // namespace ludolab::cli
