#include "ludolab/core/picture.hpp"

namespace ludolab {

Scenery grid_scenery(const GridLayout& layout, int first_row_number) {
  constexpr double kCaptionDistance = 0.85;
  Scenery scenery;
  for (int row = 0; row < layout.rows; ++row) {
    const double y = layout.first_row_on_top ? row : layout.rows - 1 - row;
    const std::string number = std::to_string(row + first_row_number);
    for (int column = 0; column < layout.columns; ++column) {
      scenery.cells.push_back({column_text(column) + number, {static_cast<double>(column), y}});
    }
    scenery.captions.push_back({{-kCaptionDistance, y}, number});
  }
  const double y = layout.first_row_on_top ? -kCaptionDistance : layout.rows - 1 + kCaptionDistance;
  for (int column = 0; column < layout.columns; ++column) {
    scenery.captions.push_back({{static_cast<double>(column), y}, column_text(column)});
  }
  return scenery;
}

}  // namespace ludolab
