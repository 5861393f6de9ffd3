#include "ludolab/lab/report/board_painter.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

constexpr double kCellWidth = 40;
constexpr std::string_view kBackground = "#f6ecd6";
constexpr std::string_view kCellFill = "#ebdab4";
constexpr std::string_view kLineColour = "#7d6944";

std::string_view paint_of(Colour colour) {
  constexpr std::array<std::string_view, kColourNames.size()> kPaints = {
      "#cf3b34", "#2b69c9", "#23894f", "#f0c330", "#8350bd", "#f08c2c", "#25282c", "#fdfdfa"};
  return kPaints[static_cast<int>(colour)];
}

Markup svg_of(Spot corner, Spot size, std::string_view title, const Markup& content) {
  return markup(
      "<svg xmlns='http://www.w3.org/2000/svg' class='board' viewBox='{0:.0f} {1:.0f} {2:.0f} "
      "{3:.0f}' width='{2:.0f}' "
      "height='{3:.0f}' role='img' aria-label='{4}' font-family='sans-serif' text-anchor='middle'>"
      "<rect x='{0:.0f}' y='{1:.0f}' width='{2:.0f}' height='{3:.0f}' rx='8' "
      "fill='{5}'/>\n{6}</svg>\n",
      corner.x, corner.y, size.x, size.y, title, kBackground, content);
}

Markup figure_svg(const Figure& figure) {
  const std::string_view paint = paint_of(figure.colour);
  const double width = figure.width * kCellWidth;
  Markup dots;
  std::string path;
  for (const auto [x, y] : figure.points) {
    path +=
        fmt::format("{}{:.0f} {:.0f}", path.empty() ? 'M' : 'L', x * kCellWidth, y * kCellWidth);
    dots += markup("<circle cx='{:.0f}' cy='{:.0f}' r='{:.1f}' fill='{}' stroke='#25282c'/>",
                   x * kCellWidth, y * kCellWidth, width / 2, paint);
  }
  if (figure.kind == Figure::Kind::kLine) {
    return markup(
        "<path d='{}' fill='none' stroke='{}' stroke-width='{:.1f}' stroke-linejoin='round'/>",
        path, paint, width);
  }
  return figure.kind == Figure::Kind::kDots
             ? dots
             : markup("<path d='{0}z' fill='{1}'/><path d='{0}z' fill='{2}' fill-opacity='.35'/>",
                      path, kBackground, paint);
}

Markup diagram_svg(const std::string& diagram, std::string_view title) {
  constexpr Spot kLetter = {9.7, 20};
  Markup lines;
  Spot size;
  for_each_line(diagram, [&](std::string_view line, int number) {
    size = {std::max(size.x, static_cast<double>(count_characters(line) + 2) * kLetter.x),
            (number + 1) * kLetter.y};
    lines += markup("<text x='10' y='{:.0f}' xml:space='preserve'>{}</text>\n",
                    (number + 0.2) * kLetter.y, line);
  });
  return svg_of(
      {}, size, title,
      markup("<g font-family='monospace' font-size='16' text-anchor='start'>{}</g>", lines));
}

}  // namespace

Markup BoardPainter::picture(const Markup& on_top, std::string_view title,
                             const Markup& legend) const {
  Spot least = scenery_.cells.front().at;
  Spot most = least;
  const auto include = [&](Spot spot, double margin) {
    least = {std::min(least.x, spot.x - margin), std::min(least.y, spot.y - margin)};
    most = {std::max(most.x, spot.x + margin), std::max(most.y, spot.y + margin)};
  };
  for (const Scenery::Cell& cell : scenery_.cells) {
    include(cell.at, 0.8);
  }
  for (const Scenery::Caption& caption : scenery_.captions) {
    include(caption.at, 0.5);
  }
  for (const Figure& figure : scenery_.figures) {
    std::ranges::for_each(figure.points, [&](Spot spot) { include(spot, 0.2); });
  }
  Spot size = {(most.x - least.x) * kCellWidth, (most.y - least.y) * kCellWidth};
  Markup content = background() += on_top;
  if (!legend.text().empty()) {
    const double scale = size.x / kLegendSize.x;
    content += markup("<g transform='translate({:.0f} {:.0f}) scale({:.3f})'>{}</g>\n",
                      least.x * kCellWidth, most.y * kCellWidth, scale, legend);
    size.y += scale * kLegendSize.y;
  }
  return svg_of({least.x * kCellWidth, least.y * kCellWidth}, size, title, content);
}

Markup BoardPainter::background() const {
  std::string path;
  for (const auto& [from, to] : scenery_.strokes) {
    path += fmt::format("M{:.0f} {:.0f}L{:.0f} {:.0f}", from.x * kCellWidth, from.y * kCellWidth,
                        to.x * kCellWidth, to.y * kCellWidth);
  }
  Markup drawn = markup("<g stroke='{}' stroke-width='0.8'>", kLineColour);
  if (!path.empty()) {
    drawn += markup("<path d='{}' fill='none'/>\n", path);
  }
  for (std::size_t cell = 0;
       cell < scenery_.cells.size() && scenery_.style != Scenery::Style::kCrossings; ++cell) {
    const std::optional<Colour> tint = scenery_.cells[cell].tint;
    const Markup shape = patch(kCellFill) +=
        tint ? patch(paint_of(*tint), tint == Colour::kWhite ? 0.75 : 0.35) : Markup();
    drawn += at(cell, scenery_.style == Scenery::Style::kHoles
                          ? markup("<g transform='scale(.6)'>{}</g>", shape)
                          : shape);
  }
  drawn += markup("</g>");
  for (const Figure& figure : scenery_.figures) {
    drawn += figure_svg(figure);
  }
  drawn += markup("<g font-size='13' fill='{}'>", kLineColour);
  for (const auto& [spot, text] : scenery_.captions) {
    drawn += markup("<text x='{:.0f}' y='{:.0f}'>{}</text>", spot.x * kCellWidth,
                    spot.y * kCellWidth + 5, text);
  }
  return drawn += markup("</g>\n");
}

Markup BoardPainter::at(std::size_t cell, const Markup& shape) const {
  const Spot spot = scenery_.cells[cell].at;
  return markup("<g transform='translate({:.0f} {:.0f})'>{}</g>\n", spot.x * kCellWidth,
                spot.y * kCellWidth, shape);
}

Markup BoardPainter::patch(std::string_view fill, double opacity) const {
  const Markup paint = opacity < 1 ? markup("fill='{}' fill-opacity='{:.2f}'", fill, opacity)
                                   : markup("fill='{}'", fill);
  return scenery_.style == Scenery::Style::kSquares
             ? markup("<path d='M-20-20h40v40h-40z' {}/>", paint)
             : markup("<circle r='17' {}/>", paint);
}

Markup BoardPainter::piece(const Token& token) {
  const bool is_light = token.colour == Colour::kWhite || token.colour == Colour::kYellow ||
                        token.colour == Colour::kOrange;
  Markup drawn = token.size == 0 ? Markup()
                                 : markup("<circle r='{:.0f}' fill='{}' stroke='#25282c'/>",
                                          16 * token.size, paint_of(token.colour));
  for (const Figure& figure : token.figures) {
    drawn += figure_svg(figure);
  }
  const std::string_view ink = is_light ? "#111" : "#fff";
  if (const std::size_t end = token.label.find('\n'); end != std::string::npos) {
    drawn += markup(
        "<text y='1' font-size='15' fill='{0}'>{1}</text>"
        "<text y='13' font-size='11' font-weight='bold' fill='{0}'>{2}</text>",
        ink, token.label.substr(0, end), token.label.substr(end + 1));
  } else if (!token.label.empty()) {
    const int size = count_characters(token.label) > 2 ? 12 : 18;
    drawn +=
        markup("<text y='{}' font-size='{}' fill='{}'>{}</text>", size / 3, size, ink, token.label);
  }
  return drawn;
}

Markup BoardPainter::ring() {
  return markup("<circle r='18.5' fill='none' stroke='#e0148c' stroke-width='2.5'/>");
}

Markup position_svg(const Line& line, std::string_view title) {
  const AnyGame& game = line.game();
  const BoardPainter painter(game.scenery());
  if (painter.scenery().cells.empty()) {
    return diagram_svg(game.diagram(line.state()), title);
  }
  Markup pieces;
  for (const Token& token : game.tokens(line.state())) {
    pieces += painter.at(token.cell, BoardPainter::piece(token));
  }
  return painter.picture(pieces, title);
}

}  // namespace ludolab::lab
