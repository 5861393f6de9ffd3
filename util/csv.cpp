#include "ludolab/util/csv.hpp"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

std::vector<std::string> split_cells(std::string_view line, char separator) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (quoted && line.substr(at).starts_with("\"\"")) {
      cells.back() += line[++at];
    } else if (line[at] == '"' && (quoted || trim(cells.back()).empty())) {
      quoted = !quoted;
    } else if (line[at] != separator || quoted) {
      cells.back() += line[at];
    } else if (separator != ' ' || !cells.back().empty()) {
      cells.emplace_back();
    }
  }
  for (std::string& cell : cells) {
    cell = std::string(trim(cell));
  }
  return cells;
}

constexpr std::ptrdiff_t kNowhere = -1;

using Header = TableReader::Header;

/// Leading apostrophes are skipped, so that escaping a formula with one more is always reversible.
bool looks_like_a_formula(std::string_view text) {
  return trim(text.substr(std::min(text.find_first_not_of('\''), text.size())))
             .find_first_of("=+-@") == 0;
}

std::optional<Header> header_in(std::string_view line, std::span<const std::string> columns,
                                std::size_t required) {
  // A title may contain one column name, so spaces separate cells only if several are required.
  for (const char separator : std::string_view(required > 1 ? "\t,;| " : "\t,;|")) {
    std::vector<std::string> names = split_cells(lowercase(line), separator);
    for (std::string& name : names) {
      std::replace_if(
          name.begin(), name.end(), [](char letter) { return letter == ' ' || letter == '-'; },
          '_');
    }
    Header header{separator, names.size(), {}};
    for (const std::string& column : columns) {
      const bool named = std::ranges::count(names, column) == 1;
      header.places.push_back(named ? std::ranges::find(names, column) - names.begin() : kNowhere);
    }
    if (std::ranges::count(std::span(header.places).first(std::min(required, columns.size())),
                           kNowhere) == 0) {
      return header;
    }
  }
  return std::nullopt;
}

TableRow pick_cells(const std::vector<std::string>& cells, const Header& header, int line) {
  const auto beyond = std::span(cells).subspan(std::min(header.width, cells.size()));
  if (std::ranges::max(header.places) >= std::ssize(cells) ||
      !std::ranges::all_of(beyond, &std::string::empty)) {
    throw InputError(fmt::format("line {} has {}, and the header has {}", line,
                                 count_of(std::ssize(cells), "cell"), header.width));
  }
  TableRow row{line, {}};
  for (const std::ptrdiff_t place : header.places) {
    row.cells.push_back(place == kNowhere ? "" : cells[place]);
  }
  return row;
}

}  // namespace

std::optional<TableRow> TableReader::read(std::string_view line, int number) {
  if (const auto again = header_in(line, columns_, required_); again || !header_) {
    header_ = again;
    return std::nullopt;
  }
  const std::vector<std::string> cells = split_cells(line, header_->separator);
  const bool is_comment = line.starts_with('#') && cells.size() != header_->width;
  if (is_comment || std::ranges::all_of(cells, &std::string::empty)) {
    return std::nullopt;
  }
  return pick_cells(cells, *header_, number);
}

bool has_table(std::string_view text, std::span<const std::string> columns, std::size_t required) {
  bool found = false;
  for_each_line(text, [&](std::string_view line, int /*number*/) {
    found = found || header_in(line, columns, required);
  });
  return found;
}

std::vector<TableRow> read_table(std::string_view text, std::span<const std::string> columns,
                                 std::size_t required) {
  TableReader reader(columns, required);
  std::vector<TableRow> rows;
  for_each_line(text, [&](std::string_view line, int number) {
    if (auto row = reader.read(line, number)) {
      rows.push_back(*std::move(row));
    }
  });
  if (!reader.has_a_header()) {
    throw InputError(fmt::format("no line names each of the columns {} once", join(columns, ", ")));
  }
  return rows;
}

std::string csv_text(std::string_view text) {
  std::string cell = looks_like_a_formula(text) ? "'" : "";
  for (const char letter : text) {
    cell.append(letter == '"' ? 2 : 1, letter);
  }
  return cell.find_first_of(",;\"\t\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

std::string from_csv_text(std::string_view cell) {
  return std::string(cell.substr(cell.starts_with('\'') && looks_like_a_formula(cell) ? 1 : 0));
}

}  // namespace ludolab
