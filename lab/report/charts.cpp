#include "ludolab/lab/report/charts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace ludolab::lab {
namespace {

constexpr int kPaletteSize = 6;

/// Maps a range of values, widened to round numbers, to coordinates in the picture.
class Axis {
 public:
  Axis(double least, double most, double least_step, double start, double end)
      : start_(start), end_(end) {
    const double rough = std::max((most - least) / 5, least_step);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    constexpr std::array<double, 4> kFactors = {1, 2, 5, 10};
    step_ = power * *std::ranges::lower_bound(kFactors, std::min(rough / power, 10.0));
    first_ = std::floor(least / step_);
    last_ = std::max(std::ceil(most / step_), first_ + 1);
  }

  [[nodiscard]] double at(double value) const {
    return start_ + (value / step_ - first_) / (last_ - first_) * (end_ - start_);
  }

  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> values;
    for (int tick = 0; first_ + tick <= last_; ++tick) {
      values.push_back((first_ + tick) * step_);
    }
    return values;
  }

 private:
  double start_;
  double end_;
  double step_;
  double first_;
  double last_;
};

struct Frame {
  static constexpr double kLeft = 58;
  static constexpr double kRight = 384;
  static constexpr double kTop = 12;
  static constexpr double kBottom = 196;

  Frame(Spot least, Spot most, double least_y_step)
      : x(least.x, most.x, 1, kLeft, kRight), y(least.y, most.y, least_y_step, kBottom, kTop) {}

  [[nodiscard]] Markup around(const Markup& content, std::string_view x_label,
                              std::string_view y_label) const {
    Markup drawn;
    for (const double tick : y.ticks()) {
      drawn += markup(
          "<path class='grid' d='M{0} {2:.1f}H{1}'/><text x='{3}' y='{4:.1f}' "
          "text-anchor='end'>{5:.7g}</text>",
          kLeft, kRight, y.at(tick), kLeft - 5, y.at(tick) + 4, tick);
    }
    for (const double tick : x.ticks()) {
      drawn += markup("<text x='{:.1f}' y='{}'>{:.0f}</text>", x.at(tick), kBottom + 16, tick);
    }
    return markup(
        "<svg class='chart' viewBox='0 0 410 236' role='img' aria-label='{1} by {0}' "
        "text-anchor='middle'>{2}\n{3}"
        "<text x='221' y='231'>{0}</text><text transform='translate(11 104) "
        "rotate(-90)'>{1}</text></svg>\n",
        x_label, y_label, drawn, content);
  }

  Axis x;
  Axis y;
};

Frame frame_for(const Plot& plot) {
  Spot least{0, plot.shows_zero ? 0 : HUGE_VAL};
  Spot most{0, plot.shows_zero ? 0 : -HUGE_VAL};
  const auto include = [&](double x, double y) {
    least.y = std::min(least.y, y);
    most = {std::max(most.x, x), std::max(most.y, y)};
  };
  for (const Series& series : plot.series) {
    for (std::size_t index = 0; index < series.points.size(); ++index) {
      const auto [x, y] = series.points[index];
      const double error = series.errors.empty() ? 0 : series.errors[index];
      include(x, y - error);
      include(x, y + error);
    }
  }
  for (const auto& [label, level] : plot.levels) {
    include(0, level);
  }
  return {least, most, plot.shows_zero ? 0.1 : 0.001};
}

Markup series_shapes(const Series& series, const Frame& frame) {
  Markup shapes;
  std::string line;
  for (std::size_t index = 0; index < series.points.size(); ++index) {
    const auto [x, y] = series.points[index];
    if (series.errors.empty()) {
      line += fmt::format("{:.1f},{:.1f} ", frame.x.at(x), frame.y.at(y));
    } else {
      shapes +=
          markup("<path d='M{0:.1f} {1:.1f}V{2:.1f}'/><circle cx='{0:.1f}' cy='{3:.1f}' r='3'/>",
                 frame.x.at(x), frame.y.at(y - series.errors[index]),
                 frame.y.at(y + series.errors[index]), frame.y.at(y));
    }
  }
  return line.empty() ? shapes : markup("<polyline points='{}'/>", line);
}

}  // namespace

Markup line_chart(const Plot& plot) {
  const Frame frame = frame_for(plot);
  Markup content;
  Markup legend;
  for (const auto& [label, level] : plot.levels) {
    content += markup(
        "<path class='level' d='M{0} {2:.1f}H{1}'/><text x='{1}' y='{3:.1f}' "
        "text-anchor='end'>{4}</text>",
        Frame::kLeft, Frame::kRight, frame.y.at(level), frame.y.at(level) - 4, label);
  }
  for (int index = 0; const Series& series : plot.series) {
    const int colour = index++ % kPaletteSize;
    content += markup("<g class='series s{}'>{}</g>\n", colour, series_shapes(series, frame));
    legend += series.name.empty()
                  ? Markup()
                  : markup("<li class='s{}'><span>{}</span></li>", colour, series.name);
  }
  return markup("{}<ul class='legend'>{}</ul>", frame.around(content, plot.x_label, plot.y_label),
                legend);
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
  const Frame frame({std::max(edge(0), 0.0), 0}, {edge(std::ssize(bins)), std::ranges::max(bins)},
                    1);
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
  return frame.around(markup("<g class='bars s0'>{}</g>", bars), "plies", "games");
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
