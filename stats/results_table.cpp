#include "ludolab/stats/results_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include <fmt/core.h>

#include "ludolab/util/csv.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_file.hpp"
#include "ludolab/util/unicode.hpp"

namespace ludolab {
namespace {

constexpr std::size_t kMaxTableBytes = 16 << 20;
constexpr double kMaxCount = 1e12;

using PlayerNumbers = std::map<std::string, int>;

int number_of(const std::string& cell, PlayerNumbers& numbers, std::vector<std::string>& names) {
  if (cell.empty() || !is_printable(cell)) {
    throw InputError(
        fmt::format("{} is not a valid name; it must be printable UTF-8", quote(cell)));
  }
  const auto [known, is_new] = numbers.try_emplace(normalised(cell), names.size());
  if (is_new) {
    if (names.size() == kMostRatedPlayers) {
      throw InputError(
          fmt::format("there are more players than the limit of {}", kMostRatedPlayers));
    }
    names.push_back(known->first);
  }
  return known->second;
}

/// "1.000" is refused, because many locales write a thousand that way.
double count_in(const std::string& cell, const std::string& column) {
  const auto count = parse_real(cell);
  const bool ambiguous = cell.size() > 4 && cell[cell.size() - 4] == '.';
  if (!count || *count < 0 || *count > kMaxCount || *count != std::floor(*count) || ambiguous) {
    throw InputError(
        fmt::format("{} is {}, not a count of games in plain digits", column, quote(cell)));
  }
  return *count;
}

void add_row(const TableRow& row, std::span<const std::string> columns, PlayerNumbers& numbers,
             Results& results) {
  const int first = number_of(row.cells[0], numbers, results.names);
  const int second = number_of(row.cells[1], numbers, results.names);
  if (first == second) {
    throw InputError(fmt::format("{} plays against itself", quote(row.cells[0])));
  }
  for (const auto& [column, points] : {std::pair(2, 1.0), {3, 0.5}, {4, 0.0}}) {
    if (const double count = count_in(row.cells[column], columns[column]); count > 0) {
      results.samples[{{{first, second}, {points, 1 - points}}}] += {count};
    }
  }
}

}  // namespace

Results read_results(const std::filesystem::path& path, std::string* encoding) {
  const std::array<std::string, 5> columns = {"a", "b", "a_wins", "draws", "b_wins"};
  const std::string text = read_text_file(path, kMaxTableBytes, encoding);
  Results results;
  PlayerNumbers numbers;
  with_context(quote(path.string()), [&] {
    for (const TableRow& row : read_table(text, columns)) {
      with_context(fmt::format("line {}", row.line),
                   [&] { add_row(row, columns, numbers, results); });
    }
    if (results.names.empty()) {
      throw InputError("it has no games below its header");
    }
  });
  return results;
}

}  // namespace ludolab
