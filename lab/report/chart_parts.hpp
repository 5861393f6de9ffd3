#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/lab/report/charts.hpp"

// What all charts share. Their colours are attributes, so that a chart needs no style sheet; the
// page's style sheet overrides those of the classes `grid` and `level`, and of the text.

namespace ludolab::lab {

/// A phone shows a chart of this width at nearly its full size.
inline constexpr double kChartWidth = 345;

/// Maps values to coordinates in the picture, from `start` to `end`.
class ChartAxis {
 public:
  /// The range is widened to round numbers, which are at least `least_step` apart.
  static ChartAxis linear(double least, double most, double least_step, double start, double end);
  /// The range is widened to powers of ten.
  static ChartAxis logarithmic(double least, double most, double start, double end);
  /// The ticks are in ascending order. Those that would overlap an earlier one are left out.
  static ChartAxis with_ticks(std::span<const Tick> ticks, bool is_log, double start, double end);

  [[nodiscard]] double at(double value) const;
  [[nodiscard]] const std::vector<Tick>& ticks() const { return ticks_; }

 private:
  ChartAxis(double least, double most, bool is_log, double start, double end)
      : least_(least), most_(most), is_log_(is_log), start_(start), end_(end) {}

  double least_;
  double most_;
  bool is_log_;
  double start_;
  double end_;
  std::vector<Tick> ticks_;
};

/// The axis that holds the y values of a plot, with their errors and its levels.
ChartAxis value_axis(const Plot& plot, double start, double end);

/// An estimate for a wide font, since the reader's system chooses the font.
double text_width(std::string_view text);
/// Leaves out the middle of a text with more than this many characters.
std::string shortened(std::string_view text, std::size_t characters);

/// Gives shapes the colour and the dashes of a plot's series.
Markup series_group(std::size_t series, const Markup& shapes);
Markup series_marker(std::size_t series, Spot at);
/// A confidence interval, with an arrowhead at each end beyond which the value may lie.
Markup interval_bar(Spot low, Spot high, Bound bound);
/// `path` is SVG path data.
Markup grid_line(std::string_view path);
Markup level_line(std::string_view path);
Markup error_band(std::string_view path);

/// A stand-alone SVG, with a legend of the plot's series below `height`, and the link that saves
/// it.
Markup finished_chart(const Plot& plot, const Markup& content, double height);

}  // namespace ludolab::lab
