#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ludolab/core/notation.hpp"

namespace ludolab {

/// The characters before the first column of `draw_grid`.
inline constexpr int kGridMargin = 4;

/// A step between two cells that share a side.
struct GridStep {
  Point from;
  Point to;
};

/// Returns the text of `draw_grid` with a line between its rows, and an arrow for each step. The
/// cells' texts have up to `text_width` characters, which is at most the layout's cell width.
std::string with_arrows(std::string_view grid, const GridLayout& layout, int text_width,
                        std::span<const GridStep> steps);

}  // namespace ludolab
