#include "ludolab/cli/weight_table_view.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <set>

#include <fmt/core.h>

#include "ludolab/cli/table.hpp"
#include "ludolab/cli/weights_output.hpp"
#include "ludolab/eval/linear/phase_labels.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

/// Sets blocks of as many lines side by side, as far as they fit, and the rest below them.
std::string side_by_side(std::span<const std::string> blocks) {
  constexpr std::size_t kWidth = 120;
  constexpr std::string_view kGap = "  ";
  std::vector<std::vector<std::string_view>> lines;
  std::size_t widest = 0;
  for (const std::string& block : blocks) {
    lines.push_back(split(block, '\n'));
    widest =
        std::max(widest, count_characters(std::ranges::max(lines.back(), {}, count_characters)));
  }
  const std::size_t abreast = std::max<std::size_t>(kWidth / (widest + 2 * kGap.size()), 1);
  std::string text;
  for (std::size_t first = 0; first < blocks.size(); first += abreast) {
    Table table(std::string(std::min(abreast, blocks.size() - first), '<'));
    for (std::size_t line = 0; line < lines.front().size(); ++line) {
      Table::Row row;
      for (const auto& block : std::span(lines).subspan(first)) {
        row.push_back(std::string(block[line]).append(kGap));
      }
      table.add(row);
    }
    text += table.text();
  }
  return text;
}

}  // namespace

WeightTableView::WeightTableView(const AnyFeatures& features, const FeatureTable& table,
                                 std::span<const double> weights, std::optional<std::size_t> top)
    : layout_(features.weight_layout()),
      table_(table),
      weights_(
          weights.subspan(layout_.first_row(table) * layout_.phases, table.size * layout_.phases)),
      top_(top),
      labelled_(features, table) {
  constexpr double kLargeWeight = 0.25;
  std::erase_if(labelled_.entries, [&](const LabelledEntry& entry) {
    return std::ranges::count(by_phase(entry), 0.0) == layout_.phases;
  });
  if (std::ranges::any_of(weights_,
                          [](double weight) { return std::abs(weight) > kLargeWeight; })) {
    decimals_ = 2;
  }
}

std::span<const double> WeightTableView::by_phase(const LabelledEntry& entry) const {
  return weights_.subspan(entry.entry * layout_.phases, layout_.phases);
}

WeightTableView::Entries WeightTableView::extremes(std::size_t count) const {
  Entries entries = labelled_.entries;
  std::ranges::stable_sort(entries, std::greater(), [&](const LabelledEntry& entry) {
    const std::span<const double> row = by_phase(entry);
    return std::accumulate(row.begin(), row.end(), 0.0);
  });
  if (entries.size() > 2 * count) {
    const auto kept = static_cast<std::ptrdiff_t>(count);
    entries.erase(entries.begin() + kept, entries.end() - kept);
  }
  return entries;
}

std::string WeightTableView::list_text() const {
  constexpr std::size_t kLongestWholeList = 60;
  constexpr std::size_t kDefaultTop = 10;
  const std::size_t count = top_.value_or(kDefaultTop);
  const Entries entries =
      top_ || labelled_.entries.size() > kLongestWholeList ? extremes(count) : labelled_.entries;
  const bool is_cut = entries.size() < labelled_.entries.size();
  Table::Row header = names_of(labelled_.axes);
  std::ranges::copy(phase_labels(layout_, layout_.phases), std::back_inserter(header));
  Table table(std::string(labelled_.axes.size(), '<') + std::string(layout_.phases, '>'), header);
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (is_cut && index == count) {
      table.add({fmt::format("({} more)", labelled_.entries.size() - entries.size())});
    }
    Table::Row row;
    for (const std::size_t label : entries[index].labels) {
      row.push_back(labelled_.axes[row.size()].labels[label]);
    }
    for (const double weight : by_phase(entries[index])) {
      row.push_back(decimal_text(weight, 3));
    }
    table.add(row);
  }
  return table.text() +
         (is_cut ? "These are the highest and the lowest on average; --top shows more.\n" : "") +
         '\n';
}

std::optional<WeightTableView::GridSide> WeightTableView::side(bool of_columns) const {
  using enum TableAxis::Role;
  const auto axis = std::ranges::find_if(labelled_.axes, [&](const TableAxis& candidate) {
    return candidate.role != kOther && (candidate.role == kColumns) == of_columns;
  });
  if (axis == labelled_.axes.end()) {
    return std::nullopt;
  }
  GridSide side{static_cast<std::size_t>(axis - labelled_.axes.begin())};
  std::set<std::size_t> used;
  for (const LabelledEntry& entry : labelled_.entries) {
    used.insert(entry.labels[side.axis]);
  }
  side.labels.assign(used.begin(), used.end());
  if (axis->role == kRowsUpward) {
    std::ranges::reverse(side.labels);
  }
  return side;
}

std::string WeightTableView::grid(const Entries& entries, const GridSide& rows,
                                  const GridSide& columns, std::size_t phase) const {
  std::map<std::pair<std::size_t, std::size_t>, double> cells;
  for (const LabelledEntry& entry : entries) {
    cells[{entry.labels[rows.axis], entry.labels[columns.axis]}] = by_phase(entry)[phase];
  }
  Table::Row header = {""};
  for (const std::size_t column : columns.labels) {
    header.push_back(labelled_.axes[columns.axis].labels[column]);
  }
  Table table(std::string(header.size(), '>'), header);
  for (const std::size_t row : rows.labels) {
    Table::Row line = {labelled_.axes[rows.axis].labels[row]};
    for (const std::size_t column : columns.labels) {
      const auto cell = cells.find({row, column});
      // Every cell has room for a sign, so that all the grids of a table are as wide.
      line.push_back(fmt::format("{:>{}}",
                                 cell == cells.end() ? "." : decimal_text(cell->second, decimals_),
                                 decimals_ + 3));
    }
    table.add(line);
  }
  return fmt::format("at {}\n{}", phase_labels(layout_, layout_.phases)[phase], table.text());
}

std::string WeightTableView::grids_text(const GridSide& rows, const GridSide& columns) const {
  std::map<std::vector<std::size_t>, Entries> slices;
  for (const LabelledEntry& entry : labelled_.entries) {
    std::vector<std::size_t> others = entry.labels;
    others[rows.axis] = others[columns.axis] = 0;
    slices[others].push_back(entry);
  }
  const TableAxis& down = labelled_.axes[rows.axis];
  std::string text =
      down.role == TableAxis::Role::kRowsUpward
          ? "The board is as seat 0 sees it."
          : fmt::format("Down: {}. Across: {}.", down.name, labelled_.axes[columns.axis].name);
  text += " A dot is 0 in every phase.\n\n";
  for (const auto& [labels, entries] : slices) {
    std::vector<std::string> title;
    for (std::size_t axis = 0; axis < labels.size(); ++axis) {
      if (axis != rows.axis && axis != columns.axis) {
        title.push_back(fmt::format("{}: {}", labelled_.axes[axis].name,
                                    labelled_.axes[axis].labels[labels[axis]]));
      }
    }
    std::vector<std::string> grids(layout_.phases);
    for (std::size_t phase = 0; phase < grids.size(); ++phase) {
      grids[phase] = grid(entries, rows, columns, phase);
    }
    text += (title.empty() ? "" : join(title, "; ") + '\n') + side_by_side(grids);
  }
  return text;
}

std::string WeightTableView::text() const {
  const std::string heading = paragraph(fmt::format("Table {}: {}", table_.name, table_.help));
  if (labelled_.entries.empty()) {
    return heading + "All of its weights are 0.\n\n";
  }
  const std::optional<GridSide> rows = side(false);
  const std::optional<GridSide> columns = side(true);
  return heading + (rows && columns && !top_ ? grids_text(*rows, *columns) : list_text());
}

lab::DataTable WeightTableView::data_table() const {
  lab::DataTable table{names_of(labelled_.axes)};
  std::ranges::copy(phase_labels(layout_, layout_.phases), std::back_inserter(table.header));
  for (const LabelledEntry& entry : top_ ? extremes(*top_) : labelled_.entries) {
    auto& row = table.rows.emplace_back();
    for (const std::size_t label : entry.labels) {
      row.push_back({labelled_.axes[row.size()].labels[label]});
    }
    for (const double weight : by_phase(entry)) {
      row.push_back({decimal_text(weight, 3), {{"", weight}}});
    }
  }
  return table;
}

Json WeightTableView::json() const {
  Json entries = Json::array();
  for (const LabelledEntry& entry : top_ ? extremes(*top_) : labelled_.entries) {
    Json labels = Json::array();
    for (const std::size_t label : entry.labels) {
      labels.push_back(labelled_.axes[labels.size()].labels[label]);
    }
    entries.push_back({{"index", entry.entry}, {"labels", labels}, {"weights", by_phase(entry)}});
  }
  return {{"name", table_.name},
          {"meaning", table_.help},
          {"size", table_.size},
          {"axes", names_of(labelled_.axes)},
          {"entries", entries}};
}

}  // namespace ludolab::cli
