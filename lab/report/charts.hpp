#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "ludolab/core/picture.hpp"
#include "ludolab/lab/report/markup.hpp"
#include "ludolab/lab/study/estimate.hpp"

namespace ludolab::lab {

struct Series {
  std::string name;  ///< the legend's entry; empty for none
  std::vector<Spot> points;
  std::vector<double> errors;  ///< if not empty, the points are drawn as dots with error bars
};

struct Plot {
  std::string x_label;  ///< the x axis shows integers from 0
  std::string y_label;
  std::vector<Series> series;
  std::map<std::string, double> levels;  ///< dashed lines, by their labels
  bool shows_zero = true;                ///< on the y axis
};

Markup line_chart(const Plot& plot);

/// `games` maps each length to its number of games.
Markup length_histogram(const std::map<std::int64_t, std::int64_t>& games);

/// An estimate and its confidence interval, for a table cell. `scale` gives the range to draw and a
/// reference value to mark.
Markup error_bar(const Estimate& estimate, const Estimate& scale);

/// A colour from red at -1, through white, to blue at 1.
std::string heat_colour(double heat);

}  // namespace ludolab::lab
