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
  std::string name;  ///< for the legend, if it is to have an entry
  std::vector<Spot> points;
  std::vector<double> errors;  ///< if there are any, the points are dots with bars, not a line
};

struct Plot {
  std::string x_label;  ///< of whole numbers from 0
  std::string y_label;
  std::vector<Series> series;
  std::map<std::string, double> levels;  ///< dashed lines, by their labels
};

Markup line_chart(const Plot& plot);

/// `games` has how many had each length.
Markup length_histogram(const std::map<std::int64_t, std::int64_t>& games);

/// A dot and its interval, for a table's cell. `scale` is the range drawn, and the value to mark.
Markup error_bar(const Estimate& estimate, const Estimate& scale);

/// A colour from red at -1, through white, to blue at 1.
std::string heat_colour(double heat);

}  // namespace ludolab::lab
