#include "ludolab/lab/report/chart_parts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "ludolab/lab/report/figures.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

constexpr std::array<std::string_view, 6> kSeriesColours = {"#3178d6", "#e0702a", "#2a9d63",
                                                            "#b257c9", "#c9a312", "#d6453d"};
/// Each pattern is used with all the colours before the next is.
constexpr std::array<std::string_view, 4> kSeriesDashes = {"none", "6 3", "2 3", "8 3 2 3"};
static_assert(kSeriesColours.size() * kSeriesDashes.size() == kMostSeries);

std::size_t pattern_of(std::size_t series) {
  return series / kSeriesColours.size() % kSeriesDashes.size();
}

/// Removes the first characters of UTF-8 text, and returns them.
std::string_view take_characters(std::string_view& text, std::size_t count) {
  std::size_t bytes = 0;
  while (bytes < text.size() && count_characters(text.substr(0, bytes + 1)) <= count) {
    ++bytes;
  }
  const std::string_view taken = text.substr(0, bytes);
  text.remove_prefix(bytes);
  return taken;
}

Markup legend_sample(const Series& series, std::size_t index, Spot at) {
  if (series.style == Series::Style::kReference) {
    return level_line(fmt::format("M{:.0f} {:.0f}h22", at.x, at.y));
  }
  Markup sample;
  if (series.style != Series::Style::kDots) {
    sample = markup("<path d='M{:.0f} {:.0f}h22'/>", at.x, at.y);
  }
  if (series.style == Series::Style::kDots || series.style == Series::Style::kCurve) {
    sample += series_marker(index, {at.x + 11, at.y});
  }
  return series_group(index, sample);
}

/// Lays the entries out in lines from `height` down, and adds their height to it.
Markup legend_of(std::span<const Series> all, double& height) {
  constexpr double kMargin = 10;
  constexpr double kSampleWidth = 28;
  constexpr double kLineHeight = 17;
  constexpr std::size_t kLineCharacters = 41;
  Markup legend;
  double x = kChartWidth;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const std::string name = printable(all[index].name);
    if (name.empty()) {
      continue;
    }
    if (x + kSampleWidth + text_width(name) > kChartWidth) {
      x = kMargin;
      height += kLineHeight;
    }
    legend += legend_sample(all[index], index, {x, height - 9});
    for (std::string_view rest = name; !rest.empty(); height += rest.empty() ? 0 : kLineHeight) {
      legend += markup("<text x='{:.0f}' y='{:.0f}' text-anchor='start'>{}</text>",
                       x + kSampleWidth, height - 5, take_characters(rest, kLineCharacters));
    }
    x += kSampleWidth + text_width(name) + kMargin;
  }
  const auto has_a_bound = [](const Series& series) {
    return std::ranges::any_of(series.bounds, [](Bound bound) { return bound != Bound::kNone; });
  };
  if (std::ranges::any_of(all, has_a_bound)) {
    height += kLineHeight;
    legend += markup(
        "<g stroke='#5d6570'>{}</g><text x='{:.0f}' y='{:.0f}' text-anchor='start'>only a "
        "bound</text>",
        interval_bar({kMargin, height - 9}, {kMargin + 22, height - 9}, Bound::kLower),
        kMargin + kSampleWidth, height - 5);
  }
  return legend;
}

}  // namespace

ChartAxis ChartAxis::linear(double least, double most, double least_step, double start,
                            double end) {
  constexpr std::array<double, 4> kFactors = {1, 2, 5, 10};
  const double rough = std::max((most - least) / 5, least_step);
  const double power = std::pow(10, std::floor(std::log10(rough)));
  const double step = power * *std::ranges::lower_bound(kFactors, std::min(rough / power, 10.0));
  const double first = std::floor(least / step);
  const double last = std::max(std::ceil(most / step), first + 1);
  ChartAxis axis(first * step, last * step, false, start, end);
  for (int tick = 0; first + tick <= last; ++tick) {
    const double value = (first + tick) * step;
    axis.ticks_.push_back({value, fmt::format("{:.7g}", value)});
  }
  return axis;
}

ChartAxis ChartAxis::logarithmic(double least, double most, double start, double end) {
  const int first = static_cast<int>(std::floor(std::log10(least)));
  const int last = std::max(static_cast<int>(std::ceil(std::log10(most))), first + 1);
  ChartAxis axis(std::pow(10, first), std::pow(10, last), true, start, end);
  for (int exponent = first; exponent <= last; ++exponent) {
    constexpr std::array<std::string_view, 5> kPrefixes = {"", "k", "M", "G", "T"};
    const int thousands = std::clamp(exponent / 3, 0, 4);
    axis.ticks_.push_back(
        {std::pow(10, exponent),
         fmt::format("{:g}{}", std::pow(10, exponent - 3 * thousands), kPrefixes[thousands])});
  }
  return axis;
}

ChartAxis ChartAxis::with_ticks(std::span<const Tick> ticks, bool is_log, double start,
                                double end) {
  ChartAxis axis(ticks.front().value, ticks.back().value, is_log, start, end);
  double free_from = 0;
  for (const Tick& tick : ticks) {
    if (const double half = text_width(tick.label) / 2 + 3;
        axis.at(tick.value) - half >= free_from) {
      axis.ticks_.push_back(tick);
      free_from = axis.at(tick.value) + half;
    }
  }
  return axis;
}

double ChartAxis::at(double value) const {
  const double share = is_log_ ? std::log(value / least_) / std::log(most_ / least_)
                               : (value - least_) / (most_ - least_);
  return start_ + share * (end_ - start_);
}

ChartAxis value_axis(const Plot& plot, double start, double end) {
  double least = plot.shows_zero ? 0 : HUGE_VAL;
  double most = plot.shows_zero ? 0 : -HUGE_VAL;
  const auto include = [&](double value, double error) {
    least = std::min(least, value - error);
    most = std::max(most, value + error);
  };
  for (const Series& series : plot.series) {
    for (std::size_t index = 0; index < series.points.size(); ++index) {
      include(series.points[index].y, series.error_at(index));
    }
  }
  for (const auto& [label, level] : plot.levels) {
    include(level, 0);
  }
  return plot.has_log_y ? ChartAxis::logarithmic(least, most, start, end)
                        : ChartAxis::linear(least, most, plot.shows_zero ? 0.1 : 0.001, start, end);
}

double text_width(std::string_view text) {
  return 7.3 * static_cast<double>(count_characters(text));
}

std::string shortened(std::string_view text, std::size_t characters) {
  std::string whole = printable(text);
  const std::size_t length = count_characters(whole);
  if (length <= characters) {
    return whole;
  }
  std::string_view rest = whole;
  const std::string_view head = take_characters(rest, characters / 2);
  take_characters(rest, length - characters + 1);
  return fmt::format("{}…{}", head, rest);
}

Markup series_group(std::size_t series, const Markup& shapes) {
  return markup(
      "<g fill='{0}' stroke='{0}' stroke-width='2' stroke-linejoin='round' "
      "stroke-dasharray='{1}'>{2}</g>\n",
      kSeriesColours[series % kSeriesColours.size()], kSeriesDashes[pattern_of(series)], shapes);
}

Markup series_marker(std::size_t series, Spot at) {
  // Only the dot is filled, so that markers at one place don't hide each other.
  constexpr std::array<std::string_view, 5> kShapes = {"m-4-4h8v8h-8z", "m0-6 5.5 9.5h-11z",
                                                       "m0-6 6 6-6 6-6-6z", "m-4-4 8 8m0-8-8 8",
                                                       "m0 6 5.5-9.5h-11z"};
  const std::size_t shape = (series + pattern_of(series)) % (kShapes.size() + 1);
  return shape == 0 ? markup("<circle cx='{:.1f}' cy='{:.1f}' r='2.5'/>", at.x, at.y)
                    : markup(
                          "<path d='M{:.1f} {:.1f}{}' fill='none' stroke-width='1.4' "
                          "stroke-dasharray='none'/>",
                          at.x, at.y, kShapes[shape - 1]);
}

Markup interval_bar(Spot low, Spot high, Bound bound) {
  std::string path = fmt::format("M{:.1f} {:.1f}L{:.1f} {:.1f}", low.x, low.y, high.x, high.y);
  const bool is_upright = low.x == high.x;
  if (bound == Bound::kLower || bound == Bound::kUndetermined) {
    path += is_upright ? "m-4 6 4-6 4 6" : "m-6-4 6 4-6 4";
  }
  if (bound == Bound::kUpper || bound == Bound::kUndetermined) {
    path += fmt::format("M{:.1f} {:.1f}{}", low.x, low.y,
                        is_upright ? "m-4-6 4 6 4-6" : "m6-4-6 4 6 4");
  }
  return markup("<path d='{}' fill='none' stroke-width='1.4' stroke-dasharray='none'/>", path);
}

Markup grid_line(std::string_view path) {
  return markup("<path class='grid' stroke='#dcdcd6' d='{}'/>", path);
}

Markup level_line(std::string_view path) {
  return markup(
      "<path class='level' stroke='#5d6570' stroke-width='1' stroke-dasharray='4 3' d='{}'/>",
      path);
}

Markup error_band(std::string_view path) {
  return markup("<path stroke='none' fill-opacity='0.16' d='{}'/>", path);
}

Markup finished_chart(const Plot& plot, const Markup& content, double height) {
  const Markup legend = legend_of(plot.series, height);
  Markup svg = markup(
      "<svg xmlns='http://www.w3.org/2000/svg' class='chart' viewBox='0 0 {0:.0f} {1:.0f}' "
      "width='{0:.0f}' height='{1:.0f}' role='img' aria-label='{2} by {3}' "
      "font-family='sans-serif' "
      "font-size='12' fill='#3b424b' text-anchor='middle'><rect class='paper' width='{0:.0f}' "
      "height='{1:.0f}' fill='#fff'/>\n{4}\n{5}</svg>\n",
      kChartWidth, height + 2, plot.y_label, printable(plot.x_label), content, legend);
  return svg += save_links({svg.text()});
}

}  // namespace ludolab::lab
