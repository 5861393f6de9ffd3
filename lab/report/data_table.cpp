#include "ludolab/lab/report/data_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "ludolab/util/csv.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

constexpr std::string_view kMarkdownHead = "<!-- Written by ludolab report. -->\n\n";
constexpr std::string_view kLatexHead = "% Written by ludolab report.\n";

struct SavedColumn {
  std::string name;
  std::vector<std::string> cells;

  /// Whether each cell that is not empty begins as a number does.
  [[nodiscard]] bool has_figures() const {
    return std::ranges::all_of(cells, [](const std::string& cell) {
      return cell.empty() || cell.find_first_of("+-0123456789") == 0;
    });
  }
};

using SavedColumns = std::vector<SavedColumn>;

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

SavedColumn text_of(const DataTable& table, std::size_t place) {
  SavedColumn column{table.header[place]};
  for (const std::vector<DataTable::Entry>& row : table.rows) {
    column.cells.push_back(row[place].text);
  }
  return column;
}

/// A column of pictures has no text.
bool is_blank(const SavedColumn& column) {
  return std::ranges::all_of(column.cells, &std::string::empty);
}

SavedColumns columns_as_shown(const DataTable& table) {
  SavedColumns columns = keys_of(table);
  for (std::size_t place = 0; place < table.header.size(); ++place) {
    if (SavedColumn column = text_of(table, place); !is_blank(column)) {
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
    for (const auto& [name, value] : table.rows[row][place].numbers) {
      cells_of(columns, name.empty() || name.front() == '_' ? key + name : name,
               table.rows.size())[row] = std::isfinite(value) ? fmt::format("{}", value) : "";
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

std::string latex_text(std::string_view text) {
  // The braces keep [ and * from being arguments of the \\ before them, and -- from being a dash.
  constexpr auto kEscapes =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"\\", "\\textbackslash{}"},
                                                                    {"{", "\\{"},
                                                                    {"}", "\\}"},
                                                                    {"$", "\\$"},
                                                                    {"&", "\\&"},
                                                                    {"#", "\\#"},
                                                                    {"_", "\\_"},
                                                                    {"%", "\\%"},
                                                                    {"~", "\\textasciitilde{}"},
                                                                    {"^", "\\textasciicircum{}"},
                                                                    {"<", "\\textless{}"},
                                                                    {">", "\\textgreater{}"},
                                                                    {"|", "\\textbar{}"},
                                                                    {"`", "\\textasciigrave{}"},
                                                                    {"[", "{[}"},
                                                                    {"*", "{*}"},
                                                                    {"--", "-{}-{}"},
                                                                    {"\n", " "},
                                                                    {"\r", " "},
                                                                    {"±", "$\\pm$"},
                                                                    {"–", "--"},
                                                                    {"·", "$\\cdot$"}});
  std::string safe;
  if (text.starts_with('-') && text.find_first_of("0123456789") == 1) {
    safe = "$-$";
    text.remove_prefix(1);
  }
  while (!text.empty()) {
    const auto* const found = std::ranges::find_if(
        kEscapes, [&](const auto& escape) { return text.starts_with(escape.first); });
    safe += found != kEscapes.end() ? found->second : text.substr(0, 1);
    text.remove_prefix(found != kEscapes.end() ? found->first.size() : 1);
  }
  return safe;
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
  const SavedColumns columns = columns_as_shown(*this);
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
  const SavedColumns columns = columns_as_shown(*this);
  std::string alignments;
  for (const SavedColumn& column : columns) {
    alignments += column.has_figures() ? 'r' : 'l';
  }
  const std::vector<std::string> lines = lines_of(columns, " & ", latex_text);
  return fmt::format(
      "{}\\begin{{tabular}}{{{}}}\n\\hline\n{} \\\\\n\\hline\n{}\\hline\n\\end{{tabular}}\n",
      kLatexHead, alignments, lines.front(), join(std::span(lines).subspan(1), "", "{} \\\\\n"));
}

bool begins_as_a_table(std::string_view text) {
  return text.starts_with("game,run,") || text.starts_with(kMarkdownHead) ||
         text.starts_with(kLatexHead);
}

}  // namespace ludolab::lab
