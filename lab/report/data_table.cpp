#include "ludolab/lab/report/data_table.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "ludolab/lab/report/latex_table.hpp"
#include "ludolab/lab/report/saved_column.hpp"
#include "ludolab/util/csv.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

constexpr std::string_view kMarkdownHead = "<!-- Written by ludolab. -->\n\n";
constexpr std::string_view kLatexHead = "% Written by ludolab.\n";

/// Returns the cells of the column with this name, which is added if it is new.
std::vector<std::string>& cells_of(SavedColumns& columns, const std::string& name,
                                   std::size_t rows) {
  const auto found = std::ranges::find(columns, name, &SavedColumn::name);
  return found != columns.end()
             ? found->cells
             : columns.emplace_back(SavedColumn{name, std::vector<std::string>(rows)}).cells;
}

SavedColumns keys_of(const DataTable& table) {
  SavedColumns columns;
  for (std::size_t row = 0; row < table.keys.size(); ++row) {
    for (const auto& [name, value] : table.keys[row]) {
      cells_of(columns, name, table.rows.size())[row] = value;
    }
  }
  return columns;
}

SavedColumn text_of(const DataTable& table, std::size_t place, bool is_brief = false) {
  SavedColumn column{table.header[place]};
  for (const std::vector<DataTable::Entry>& row : table.rows) {
    const DataTable::Entry& entry = row[place];
    column.cells.push_back(is_brief && !entry.brief.empty() ? entry.brief : entry.text);
  }
  return column;
}

/// A column of pictures has no text.
bool is_blank(const SavedColumn& column) {
  return std::ranges::all_of(column.cells, &std::string::empty);
}

SavedColumns columns_as_shown(const DataTable& table, bool is_brief) {
  SavedColumns columns;
  for (std::size_t place = 0; place < table.header.size(); ++place) {
    if (SavedColumn column = text_of(table, place, is_brief); !is_blank(column)) {
      columns.push_back(std::move(column));
    }
  }
  return columns;
}

/// The CSV columns that one of the table's columns becomes.
SavedColumns csv_columns(const DataTable& table, std::size_t place) {
  const std::string key = column_key(table.header[place]);
  SavedColumns columns;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    for (const auto& [name, value, word] : table.rows[row][place].numbers) {
      const std::string number = std::isfinite(value) ? fmt::format("{}", value) : "";
      cells_of(columns, name.empty() || name.front() == '_' ? key + name : name,
               table.rows.size())[row] = word.value_or(number);
    }
  }
  if (SavedColumn text = text_of(table, place); columns.empty() && !is_blank(text)) {
    for (std::string& cell : text.cells) {
      // The first column has names. In the others, a sign does not make a number a formula.
      const bool is_number = place > 0 && parse_real(cell.substr(cell.starts_with('+') ? 1 : 0));
      cell = is_number ? cell : csv_text(cell);
    }
    columns.push_back({key, text.cells});
  }
  return columns;
}

/// Returns the header and then each row, with the cells between separators.
template <class Escape>
std::vector<std::string> lines_of(const SavedColumns& columns, std::string_view separator,
                                  const Escape& escape) {
  std::vector<std::string> lines(columns.front().cells.size() + 1);
  for (std::string_view before; const SavedColumn& column : columns) {
    for (std::size_t line = 0; line < lines.size(); ++line) {
      lines[line].append(before).append(escape(line == 0 ? column.name : column.cells[line - 1]));
    }
    before = separator;
  }
  return lines;
}

std::string markdown_text(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    if (std::string_view(R"(\`*_[]<>|~&$)").find(letter) != std::string_view::npos) {
      safe += '\\';
    }
    safe += letter == '\n' || letter == '\r' ? ' ' : letter;
  }
  return safe;
}

/// Takes the options that have their own columns out of the games, unless all games share them.
void drop_varied_options(SavedColumns& keys) {
  std::vector<std::string>& games = keys.front().cells;
  std::vector<Spec> specs;
  std::map<std::pair<std::string, std::string>, std::size_t> counts;
  for (const std::string& game : games) {
    for (const auto& [name, value] : specs.emplace_back(Spec::parse(game)).settings) {
      ++counts[{name, value}];
    }
  }
  for (std::size_t row = 0; row < games.size(); ++row) {
    const auto is_varied = [&](const Spec::Setting& setting) {
      return counts.at({setting.name, setting.value}) < games.size() &&
             std::ranges::count(keys, setting.name, &SavedColumn::name) > 0;
    };
    if (std::erase_if(specs[row].settings, is_varied) > 0) {
      games[row] = specs[row].text();
    }
  }
}

}  // namespace

std::string DataTable::csv() const {
  SavedColumns columns = keys_of(*this);
  for (SavedColumn& column : columns) {
    std::ranges::transform(column.cells, column.cells.begin(), csv_value);
  }
  for (std::size_t place = 0; place < header.size(); ++place) {
    const SavedColumns more = csv_columns(*this, place);
    columns.insert(columns.end(), more.begin(), more.end());
  }
  for (SavedColumn& column : columns) {
    column.name = csv_text(column.name);
  }
  return join(lines_of(columns, ",", std::identity()), "\n") + '\n';
}

std::string DataTable::markdown() const {
  SavedColumns columns = keys_of(*this);
  std::ranges::move(columns_as_shown(*this, false), std::back_inserter(columns));
  std::vector<std::string> alignments;
  alignments.reserve(columns.size());
  for (const SavedColumn& column : columns) {
    alignments.emplace_back(column.has_figures() ? "--:" : "---");
  }
  std::vector<std::string> lines = lines_of(columns, " | ", markdown_text);
  lines.insert(lines.begin() + 1, join(alignments, " | "));
  return std::string(kMarkdownHead) + join(lines, "", "| {} |\n");
}

std::string DataTable::latex() const {
  SavedColumns key_columns = keys_of(*this);
  drop_varied_options(key_columns);
  return std::string(kLatexHead) + latex_table(key_columns, columns_as_shown(*this, true));
}

bool begins_as_a_table(std::string_view text) {
  return text.starts_with("game,run,") || text.starts_with(kMarkdownHead) ||
         text.starts_with(kLatexHead);
}

}  // namespace ludolab::lab
