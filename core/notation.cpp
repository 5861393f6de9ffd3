#include "ludolab/core/notation.hpp"

#include <fmt/core.h>

#include "ludolab/core/text.hpp"

namespace ludolab {
namespace {

constexpr int kLetters = 26;

}  // namespace

std::string column_text(int column) {
  const auto last = static_cast<char>('a' + column % kLetters);
  return column < kLetters ? std::string(1, last) : column_text(column / kLetters - 1) + last;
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
    column = column * kLetters + (letter - 'a' + 1);
  }
  text.remove_prefix(letters);
  const std::optional<int> row = take_number(text);
  if (!row || *row == 0 || !text.empty()) {
    return std::nullopt;
  }
  return Point{column - 1, *row - 1};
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
