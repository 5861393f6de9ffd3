#include "ludolab/lab/report/charts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "ludolab/lab/report/chart_parts.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

struct Frame {
  static constexpr double kLeft = 58;
  static constexpr double kRight = kChartWidth - 20;
  static constexpr double kTop = 16;
  static constexpr double kBottom = 196;

  [[nodiscard]] std::string point(double x_value, double y_value) const {
    return fmt::format("{:.1f} {:.1f} ", x.at(x_value), y.at(y_value));
  }
  [[nodiscard]] std::string across(double y_value) const {
    return fmt::format("M{} {:.1f}H{}", kLeft, y.at(y_value), kRight);
  }

  [[nodiscard]] Markup around(const Markup& content, const Plot& plot) const {
    Markup drawn;
    for (const auto& [value, label] : y.ticks()) {
      drawn += markup("{}<text x='{}' y='{:.1f}' text-anchor='end'>{}</text>",
                      grid_line(across(value)), kLeft - 5, y.at(value) + 4, label);
    }
    for (const auto& [value, label] : x.ticks()) {
      drawn += markup("{}<text x='{:.1f}' y='{}'>{}</text>",
                      grid_line(fmt::format("M{:.1f} {}v4", x.at(value), kBottom)), x.at(value),
                      kBottom + 16, label);
    }
    const std::string_view spacing = plot.has_ordinal_x ? " (not to scale)" : "";
    drawn += markup(
        "\n{}<text x='191' y='231'>{}{}</text><text transform='translate(13 106) "
        "rotate(-90)'>{}{}</text>",
        content, shortened(plot.x_label, 26), plot.has_log_x ? " (log scale)" : spacing,
        plot.y_label, plot.has_log_y ? " (log scale)" : "");
    return finished_chart(plot, drawn, 238);
  }

  ChartAxis x;
  ChartAxis y;
};

ChartAxis x_axis_of(const Plot& plot) {
  if (!plot.x_ticks.empty()) {
    return ChartAxis::with_ticks(plot.x_ticks, plot.has_log_x, Frame::kLeft + 10,
                                 Frame::kRight - 10);
  }
  double most = 0;
  for (const Series& series : plot.series) {
    for (const Spot& point : series.points) {
      most = std::max(most, point.x);
    }
  }
  return ChartAxis::linear(0, most, 1, Frame::kLeft, Frame::kRight);
}

/// Draws one series of a line chart.
struct SeriesPainter {
  const Frame& frame;
  const Series& series;
  std::size_t number;
  bool has_band;
  double shift;  ///< to the right, which keeps the error bars of several series apart

  /// A band cannot show that a point is a bound, so such a point always has a bar.
  [[nodiscard]] Markup bar(std::size_t index, double x) const {
    const double y = series.points[index].y;
    const double error = series.error_at(index);
    return series.errors.empty() || (has_band && series.bound_at(index) == Bound::kNone)
               ? Markup()
               : interval_bar({x, frame.y.at(y - error)}, {x, frame.y.at(y + error)},
                              series.bound_at(index));
  }

  [[nodiscard]] Markup level() const {
    const double y = series.points.front().y;
    const std::string band = fmt::format("{}V{:.1f}H{}z", frame.across(y + series.error_at(0)),
                                         frame.y.at(y - series.error_at(0)), Frame::kLeft);
    return markup("{}<path d='{}'/>{}", has_band ? error_band(band) : Markup(), frame.across(y),
                  bar(0, Frame::kLeft + 30 + 3 * shift));
  }

  [[nodiscard]] Markup shapes() const {
    if (series.style == Series::Style::kLevel) {
      return level();
    }
    if (series.style == Series::Style::kReference) {
      return level_line(frame.across(series.points.front().y));
    }
    std::string line;
    std::string upper_edge;
    std::string lower_edge;
    Markup dots;
    for (std::size_t index = 0; index < series.points.size(); ++index) {
      const auto [x, y] = series.points[index];
      const Spot at = {frame.x.at(x) + shift, frame.y.at(y)};
      line += fmt::format("{:.1f} {:.1f} ", at.x, at.y);
      upper_edge += frame.point(x, y + series.error_at(index));
      lower_edge.insert(0, frame.point(x, y - series.error_at(index)));
      dots += bar(index, at.x) += series_marker(number, at);
    }
    Markup polyline = markup("<polyline fill='none' points='{}'/>", trim(line));
    if (series.style != Series::Style::kCurve) {
      return series.style == Series::Style::kLine ? polyline : dots;
    }
    return markup("{}{}{}",
                  has_band ? error_band(fmt::format("M{}{}z", upper_edge, lower_edge)) : Markup(),
                  polyline, dots);
  }
};

Markup series_shapes(const Plot& plot, std::size_t number, const Frame& frame) {
  const Series& series = plot.series[number];
  // A curve's band needs two points.
  const bool can_have_a_band = series.style == Series::Style::kLevel ||
                               (series.style == Series::Style::kCurve && series.points.size() > 1);
  const bool has_errors = !series.errors.empty();
  const auto curves = static_cast<double>(plot.curves());
  const double shift = has_errors && !plot.has_bands()
                           ? 16 * ((static_cast<double>(number) + 0.5) / curves - 0.5)
                           : 0;
  return SeriesPainter{frame, series, number, has_errors && can_have_a_band && plot.has_bands(),
                       shift}
      .shapes();
}

/// The rows of a dot plot, and its axis of values below them.
struct DotFrame {
  static constexpr double kTop = 22;
  static constexpr double kDodge = 11;  ///< between the series within a row

  [[nodiscard]] double bottom() const { return kTop + rows * row_height; }
  [[nodiscard]] std::string down(double value) const {
    return fmt::format("M{:.1f} {}V{:.1f}", values.at(value), kTop, bottom());
  }

  /// `shift` is the distance of the series' dots from the middle of their rows.
  [[nodiscard]] Markup shapes(const Series& series, std::size_t number, double shift) const {
    if (series.style == Series::Style::kReference) {
      return level_line(down(series.points.front().y));
    }
    Markup drawn;
    for (std::size_t index = 0; index < series.points.size(); ++index) {
      const auto [row, value] = series.points[index];
      const double low = value - series.error_at(index);
      const double high = values.at(value + series.error_at(index));
      const double y = kTop + (row + 0.5) * row_height + shift;
      const bool is_level = series.style == Series::Style::kLevel;
      if (!is_level || series.bound_at(index) != Bound::kNone) {
        drawn += interval_bar({values.at(low), y}, {high, y}, series.bound_at(index));
      }
      drawn += is_level ? markup("{}<path d='{}'/>",
                                 error_band(fmt::format("{}H{:.1f}V{}z", down(low), high, kTop)),
                                 down(value))
                        : series_marker(number, {values.at(value), y});
    }
    return series_group(number, drawn);
  }

  ChartAxis values;
  double rows;
  double row_height;
};

}  // namespace

std::size_t Plot::curves() const {
  return series.size() - std::ranges::count(series, Series::Style::kReference, &Series::style);
}

Markup line_chart(const Plot& plot) {
  const Frame frame{x_axis_of(plot), value_axis(plot, Frame::kBottom, Frame::kTop)};
  Markup content;
  for (const auto& [label, level] : plot.levels) {
    content += markup("{}<text x='{}' y='{:.1f}' text-anchor='end'>{}</text>",
                      level_line(frame.across(level)), Frame::kRight, frame.y.at(level) - 4, label);
  }
  for (std::size_t number = 0; number < plot.series.size(); ++number) {
    content += series_group(number, series_shapes(plot, number, frame));
  }
  return frame.around(content, plot);
}

Markup dot_chart(const Plot& plot) {
  constexpr std::size_t kLabelCharacters = 44;
  constexpr double kWidestMargin = 110;
  double widest = text_width(plot.x_label);
  for (const Tick& tick : plot.x_ticks) {
    widest = std::max(widest, text_width(tick.label));
  }
  // Long labels stand above their dots, which leaves the whole width to the values.
  const double label_height = widest > kWidestMargin ? 12 : 0;
  const double left = label_height > 0 ? 24 : widest + 16;
  const auto label_at = [&](double y, std::string_view label) {
    return markup("<text x='{:.0f}' y='{:.1f}' text-anchor='{}'>{}</text>\n", left - 8, y,
                  label_height > 0 ? "start" : "end", shortened(label, kLabelCharacters));
  };
  const auto dodged =
      static_cast<double>(std::ranges::count(plot.series, Series::Style::kDots, &Series::style));
  const DotFrame frame{value_axis(plot, left, Frame::kRight),
                       static_cast<double>(plot.x_ticks.size()),
                       8 + label_height + DotFrame::kDodge * dodged};
  Markup drawn = markup("<g font-weight='bold'>{}</g>", label_at(15, plot.x_label));
  const ChartAxis thinned =
      ChartAxis::with_ticks(frame.values.ticks(), plot.has_log_y, left, Frame::kRight);
  for (const auto& [value, label] : thinned.ticks()) {
    drawn += markup("{}<text x='{:.1f}' y='{:.1f}'>{}</text>", grid_line(frame.down(value)),
                    frame.values.at(value), frame.bottom() + 16, label);
  }
  for (const auto& [row, label] : plot.x_ticks) {
    const double top = DotFrame::kTop + row * frame.row_height;
    drawn +=
        grid_line(fmt::format("M{:.0f} {:.1f}H{}", left, top + frame.row_height, Frame::kRight));
    drawn += label_at(top + (label_height > 0 ? label_height : frame.row_height / 2 + 4), label);
  }
  double shift = (label_height - DotFrame::kDodge * (dodged - 1)) / 2;
  for (std::size_t number = 0; number < plot.series.size(); ++number) {
    drawn += frame.shapes(plot.series[number], number, shift);
    shift += plot.series[number].style == Series::Style::kDots ? DotFrame::kDodge : 0;
  }
  drawn += markup("<text x='{:.0f}' y='{:.1f}'>{}{}</text>", (left + Frame::kRight) / 2,
                  frame.bottom() + 35, plot.y_label, plot.has_log_y ? " (log scale)" : "");
  return finished_chart(plot, drawn, frame.bottom() + 42);
}

Markup length_histogram(const std::map<std::int64_t, std::int64_t>& games) {
  constexpr std::int64_t kMaxBins = 40;
  if (games.empty()) {
    return {};
  }
  const std::int64_t shortest = games.begin()->first;
  const std::int64_t width = (games.rbegin()->first - shortest) / kMaxBins + 1;
  std::vector<double> bins((games.rbegin()->first - shortest) / width + 1);
  for (const auto& [length, count] : games) {
    bins[(length - shortest) / width] += static_cast<double>(count);
  }
  const auto edge = [&](std::int64_t bin) {
    return static_cast<double>(shortest + bin * width) - 0.5;
  };
  const Frame frame{ChartAxis::linear(std::max(edge(0), 0.0), edge(std::ssize(bins)), 1,
                                      Frame::kLeft, Frame::kRight),
                    ChartAxis::linear(0, std::ranges::max(bins), 1, Frame::kBottom, Frame::kTop)};
  Markup bars;
  for (std::int64_t bin = 0; bin < std::ssize(bins); ++bin) {
    if (bins[bin] > 0) {
      bars += markup(
          "<path d='M{:.1f} {}V{:.1f}H{:.1f}V{}z'><title>{} to {} plies: {:.0f}</title></path>",
          frame.x.at(edge(bin)), Frame::kBottom,
          std::min(frame.y.at(bins[bin]), Frame::kBottom - 1), frame.x.at(edge(bin + 1)) - 0.5,
          Frame::kBottom, shortest + bin * width, shortest + (bin + 1) * width - 1, bins[bin]);
    }
  }
  return frame.around(series_group(0, markup("<g stroke='none'>{}</g>", bars)), {"plies", "games"});
}

Markup error_bar(const Estimate& estimate, const Estimate& scale) {
  const auto at = [&](double value) {
    return 3 +
           94 * std::clamp((value - scale.low) / std::max(scale.high - scale.low, 1e-9), 0.0, 1.0);
  };
  return markup(
      "<svg class='bar' aria-hidden='true'><line class='level' x1='{0:.1f}%' x2='{0:.1f}%' "
      "y2='100%'/><g class='series s0'>"
      "<line x1='{1:.1f}%' x2='{2:.1f}%' y1='50%' y2='50%'/><circle cx='{3:.1f}%' cy='50%' "
      "r='3'/></g></svg>",
      at(scale.value), at(estimate.low), at(estimate.high), at(estimate.value));
}

std::string heat_colour(double heat) {
  using Channels = std::array<double, 3>;
  const Channels full = heat < 0 ? Channels{226, 92, 70} : Channels{80, 140, 220};
  std::string colour = "#";
  for (const double channel : full) {
    colour +=
        fmt::format("{:02x}", std::lround(255 + std::min(std::abs(heat), 1.0) * (channel - 255)));
  }
  return colour;
}

}  // namespace ludolab::lab
