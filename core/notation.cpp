#include "ludolab/core/notation.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

constexpr int kAlphabet = 26;

}  // namespace

std::string column_text(int column) {
  const auto last = static_cast<char>('a' + column % kAlphabet);
  return column < kAlphabet ? std::string(1, last) : column_text(column / kAlphabet - 1) + last;
}

std::string point_text(Point point) {
  return column_text(point.column) + std::to_string(point.row + 1);
}

std::optional<Point> parse_point(std::string_view text) {
  const std::string word = lowercase(text);
  const std::size_t letters = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  if (letters != 1 && letters != 2) {
    return std::nullopt;
  }
  int column = 0;
  for (const char letter : word.substr(0, letters)) {
    column = column * kAlphabet + (letter - 'a' + 1);
  }
  text.remove_prefix(letters);
  const std::optional<int> row = take_number(text);
  if (!row || *row == 0 || !text.empty()) {
    return std::nullopt;
  }
  return Point{column - 1, *row - 1};
}

std::vector<std::string_view> split_rows(std::string_view text, int rows) {
  std::vector<std::string_view> texts = split(text, '/');
  if (std::ssize(texts) != rows) {
    throw InputError(fmt::format("it has {}, not {}", count_of(std::ssize(texts), "row"), rows));
  }
  std::ranges::reverse(texts);
  return texts;
}

std::string rows_text(std::span<const int> widths, const std::function<char(Point)>& letter_at) {
  std::string text;
  for (auto row = static_cast<int>(widths.size()) - 1; row >= 0; --row) {
    int gap = 0;
    for (int column = 0; column <= widths[row]; ++column) {
      const char letter = column < widths[row] ? letter_at({column, row}) : '/';
      if (letter == 0) {
        ++gap;
      } else {
        text += (gap > 0 ? std::to_string(std::exchange(gap, 0)) : "") + letter;
      }
    }
  }
  text.pop_back();
  return text;
}

void parse_rows(std::string_view text, std::span<const int> widths, int first_number,
                const std::function<void(Point, char)>& put) {
  int row = 0;
  for (std::string_view rest : split_rows(text, static_cast<int>(widths.size()))) {
    int column = 0;
    while (!rest.empty() && column < widths[row]) {
      if (const auto gap = take_number(rest)) {
        column += std::min(*gap, widths[row] + 1);
      } else {
        put({column++, row}, rest.front());
        rest.remove_prefix(1);
      }
    }
    if (column != widths[row] || !rest.empty()) {
      throw InputError(
          fmt::format("row {} does not have {} cells", row + first_number, widths[row]));
    }
    ++row;
  }
}

std::string draw_grid(const GridLayout& layout,
                      const std::function<std::string(Point)>& cell_text) {
  const auto line = [&](std::string_view label, const auto& text_of_column) {
    std::string text = fmt::format("{:>2} ", label);
    for (int column = 0; column < layout.columns; ++column) {
      text += fmt::format(" {:<{}}", text_of_column(column), layout.cell_width);
    }
    return text.substr(0, text.find_last_not_of(' ') + 1) + '\n';
  };
  std::string rows;
  for (int drawn = 0; drawn < layout.rows; ++drawn) {
    const int row = layout.first_row_on_top ? drawn : layout.rows - 1 - drawn;
    rows += line(std::to_string(row + 1), [&](int column) { return cell_text({column, row}); });
  }
  const std::string letters = line("", column_text);
  return layout.first_row_on_top ? letters + rows : rows + letters;
}

}  // namespace ludolab
