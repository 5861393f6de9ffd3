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

/// Returns the place of the first of the column's names that the header has once.
std::ptrdiff_t place_of(std::string_view column, std::span<const std::string> keys) {
  for (const std::string_view name : split(column, '|')) {
    if (std::ranges::count(keys, name) == 1) {
      return std::ranges::find(keys, name) - keys.begin();
    }
  }
  return kNowhere;
}

std::optional<Header> header_in(std::string_view line, std::span<const std::string> columns,
                                std::size_t required) {
  // A title may contain one column name, so spaces separate cells only if several are required.
  for (const char separator : std::string_view(required > 1 ? "\t,;| " : "\t,;|")) {
    Header header{separator, split_cells(line, separator), {}};
    std::vector<std::string> keys(header.names.size());
    std::ranges::transform(header.names, keys.begin(), column_key);
    const auto is_missing = [&](const std::string& column) {
      return place_of(column, keys) == kNowhere;
    };
    if (std::ranges::none_of(columns.first(std::min(required, columns.size())), is_missing)) {
      for (const std::string& column : columns) {
        header.places.push_back(place_of(column, keys));
      }
      return header;
    }
  }
  return std::nullopt;
}

TableRow pick_cells(const std::vector<std::string>& cells, const Header& header, int line) {
  const auto beyond = std::span(cells).subspan(std::min(header.names.size(), cells.size()));
  if (std::ranges::max(header.places) >= std::ssize(cells) ||
      !std::ranges::all_of(beyond, &std::string::empty)) {
    throw InputError(fmt::format("line {} has {}, and the header has {}", line,
                                 count_of(std::ssize(cells), "cell"), header.names.size()));
  }
  TableRow row{line, {}};
  for (const std::ptrdiff_t place : header.places) {
    row.cells.push_back(place == kNowhere ? "" : cells[place]);
  }
  for (std::size_t place = 0; place < std::min(cells.size(), header.names.size()); ++place) {
    row.fields.push_back({header.names[place], cells[place]});
  }
  return row;
}

}  // namespace

std::string column_key(std::string_view name) {
  std::string key = lowercase(name);
  std::ranges::replace_if(
      key, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
  return key;
}

std::optional<TableRow> TableReader::read(std::string_view line, int number) {
  // Joined files repeat their header, perhaps in another order. A cell may equal a column's name.
  const auto again = header_in(line, columns_, required_);
  const auto missing = [](const Header& header) {
    return std::ranges::count(header.places, kNowhere);
  };
  if (!header_ || (again && (missing(*again) <= missing(*header_) ||
                             again->names.size() != header_->names.size()))) {
    header_ = again;
    return std::nullopt;
  }
  const std::vector<std::string> cells = split_cells(line, header_->separator);
  const bool is_comment = line.starts_with('#') && cells.size() != header_->names.size();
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
