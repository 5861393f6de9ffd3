#include "ludolab/core/board/text_arrows.hpp"

#include <algorithm>
#include <vector>

#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {

std::string with_arrows(std::string_view grid, const GridLayout& layout, int text_width,
                        std::span<const GridStep> steps) {
  std::vector<std::string> lines;
  for_each_line(grid, [&](std::string_view line, int number) {
    if (number > 1 && number <= layout.rows) {
      lines.emplace_back();
    }
    lines.emplace_back(line);
  });
  for (const auto [from, to] : steps) {
    std::string& line = lines[2 * (layout.rows - 1) - from.row - to.row];
    const bool turns = from.row != to.row;
    const std::size_t place = kGridMargin +
                              std::min(from.column, to.column) * (layout.cell_width + 1) +
                              (turns ? 0 : text_width);
    line.resize(std::max(line.size(), place + 1), ' ');
    line[place] = (turns ? "v^" : "<>")[to.row > from.row || to.column > from.column ? 1 : 0];
  }
  return join(lines, "\n") + '\n';
}

}  // namespace ludolab
