#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "ludolab/core/picture.hpp"
#include "ludolab/lab/report/markup.hpp"
#include "ludolab/lab/study/anchored_rating.hpp"
#include "ludolab/lab/study/estimate.hpp"

namespace ludolab::lab {

/// As many series as this can be told apart.
inline constexpr std::size_t kMostSeries = 24;

struct Series {
  enum class Style {
    kLine,
    kDots,       ///< with error bars
    kCurve,      ///< a line through dots, in an error band or with error bars
    kLevel,      ///< one y value for every x, in an error band
    kReference,  ///< one exact y value for every x, as a dashed line
  };

  std::string name;  ///< the legend's entry; empty for none
  std::vector<Spot> points;
  std::vector<double> errors;  ///< by point, or empty
  Style style = Style::kLine;
  std::vector<Bound> bounds{};  ///< by point, or empty; a bound gets an arrow

  [[nodiscard]] double error_at(std::size_t point) const {
    return errors.empty() ? 0 : errors[point];
  }
  [[nodiscard]] Bound bound_at(std::size_t point) const {
    return bounds.empty() ? Bound::kNone : bounds[point];
  }
};

struct Tick {
  double value = 0;
  std::string label;
};

struct Plot {
  std::string x_label;
  std::string y_label;
  std::vector<Series> series;
  std::map<std::string, double> levels;  ///< dashed lines, by their labels
  bool shows_zero = true;                ///< on the y axis
  /// Two or more, in ascending order. Without any, the x axis shows integers from 0.
  std::vector<Tick> x_ticks{};
  bool has_log_x = false;
  bool has_log_y = false;
  bool has_ordinal_x = false;  ///< the ticks are evenly spaced, whatever their labels say

  /// The number of series that are not references.
  [[nodiscard]] std::size_t curves() const;
  /// Many error bands would merge, so those curves get error bars.
  [[nodiscard]] bool has_bands() const { return curves() < 5; }
};

// A chart comes with the link that saves it.

Markup line_chart(const Plot& plot);

/// A dot plot, for x values that are categories: each tick is a row, and its value is its place
/// from 0. It draws no `levels`.
Markup dot_chart(const Plot& plot);

/// `games` maps each length to its number of games.
Markup length_histogram(const std::map<std::int64_t, std::int64_t>& games);

/// An estimate and its confidence interval, for a table cell. `scale` gives the range to draw and a
/// reference value to mark.
Markup error_bar(const Estimate& estimate, const Estimate& scale);

/// A colour from red at -1, through white, to blue at 1.
std::string heat_colour(double heat);

}  // namespace ludolab::lab
