#pragma once

#include <string_view>

#include "ludolab/core/line.hpp"
#include "ludolab/core/picture.hpp"
#include "ludolab/lab/report/markup.hpp"

namespace ludolab::lab {

/// Draws one board as SVG that needs no style sheet. Shapes are centred on the origin, and `at`
/// moves them to a cell.
class BoardPainter {
 public:
  explicit BoardPainter(Scenery scenery) : scenery_(std::move(scenery)) {}

  [[nodiscard]] const Scenery& scenery() const { return scenery_; }

  /// The size that a picture's legend is drawn at. It is scaled to the board's width.
  static constexpr Spot kLegendSize = {340, 80};

  /// The board, with `on_top` over it and any `legend` below it.
  [[nodiscard]] Markup picture(const Markup& on_top, std::string_view title,
                               const Markup& legend = {}) const;
  [[nodiscard]] Markup at(std::size_t cell, const Markup& shape) const;

  /// A filled shape the size of a cell.
  [[nodiscard]] Markup patch(std::string_view fill, double opacity = 1) const;
  static Markup piece(const Token& token);
  /// Marks a cell that the last move changed.
  static Markup ring();

 private:
  [[nodiscard]] Markup background() const;

  Scenery scenery_;
};

/// A complete SVG file of a position. A game without a picture gets its text diagram.
Markup position_svg(const Line& line, std::string_view title);

}  // namespace ludolab::lab
