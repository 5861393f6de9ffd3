#include <algorithm>
#include <cmath>

#include "ludolab/lab/report/cards.hpp"
#include "ludolab/lab/report/charts.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

/// One player's results in one run.
struct SweepPoint {
  std::string agent;
  KeyColumns values;  ///< its varied and swept ones
  bool is_swept = false;
  bool has_played = false;
  AnchoredRating rating;
  double nodes_per_move = 0;

  [[nodiscard]] std::string value_of(const std::string& option) const {
    const auto found = std::ranges::find(values, option, &Spec::Setting::name);
    return found == values.end() ? "" : found->value;
  }
};

std::vector<SweepPoint> points_of(std::span<const ScoredRun> runs) {
  std::vector<SweepPoint> points;
  for (const auto& [run, board] : runs) {
    const std::vector<AnchoredRating> ratings = anchored_ratings(board.standings(), run.anchor);
    const std::vector<Standing>& rows = board.standings().rows();
    for (int player = 0; player < std::ssize(rows); ++player) {
      const SweptAgent* swept = swept_agent_of(run, player);
      points.push_back(
          {.agent = swept != nullptr ? swept->name : rows[player].name,
           .values = varied_and_swept_values(run, player),
           .is_swept = swept != nullptr,
           .has_played = rows[player].games() > 0 && rows[run.anchor.player].games() > 0,
           .rating = ratings[player],
           .nodes_per_move = rows[player].nodes_per_move()});
    }
  }
  return points;
}

/// Whether the values are positive, span a wide range, and are more evenly spaced in their logs.
bool suits_a_log_axis(std::span<const Tick> ticks) {
  const double least = ticks.front().value;
  const double most = ticks.back().value;
  if (least <= 0 || most / least < 8) {
    return false;
  }
  double widest = 0;
  double widest_in_logs = 0;
  for (std::size_t index = 1; index < ticks.size(); ++index) {
    widest = std::max(widest, ticks[index].value - ticks[index - 1].value);
    widest_in_logs =
        std::max(widest_in_logs, std::log(ticks[index].value / ticks[index - 1].value));
  }
  return widest_in_logs / std::log(most / least) <= widest / (most - least);
}

/// Whether two values would be more than five times as close as evenly spaced ones.
bool is_crowded(std::span<const Tick> ticks, bool is_log) {
  const auto place = [&](std::size_t index) {
    return is_log ? std::log(ticks[index].value) : ticks[index].value;
  };
  const std::size_t gaps = ticks.size() - 1;
  for (std::size_t index = 0; index < gaps; ++index) {
    if (5 * static_cast<double>(gaps) * (place(index + 1) - place(index)) <
        place(gaps) - place(0)) {
      return true;
    }
  }
  return false;
}

/// A swept or varied option as a chart's x axis.
struct SweptOption {
  SweptOption(std::string option, std::span<const SweepPoint> points) : name(std::move(option)) {
    for (const SweepPoint& point : points) {
      if (const std::string value = point.value_of(name);
          !value.empty() && std::ranges::count(ticks, value, &Tick::label) == 0) {
        ticks.push_back({static_cast<double>(ticks.size()), value});
      }
    }
    std::vector<Tick> numbers;
    for (const Tick& tick : ticks) {
      const auto number = numeric_value(tick.label);
      if (!number || std::ranges::count(numbers, *number, &Tick::value) > 0) {
        return;
      }
      numbers.push_back({*number, tick.label});
    }
    std::ranges::sort(numbers, {}, &Tick::value);
    ticks = numbers;
    is_numeric = true;
    is_log = ticks.size() > 1 && suits_a_log_axis(ticks);
    if (ticks.size() > 1 && is_crowded(ticks, is_log)) {
      is_log = false;
      is_ordinal = true;
      for (int place = 0; Tick & tick : ticks) {
        tick.value = place++;
      }
    }
  }

  std::string name;
  std::vector<Tick> ticks;  ///< one for each value
  bool is_numeric = false;
  bool is_log = false;
  bool is_ordinal = false;
  bool is_of_the_game = false;
};

/// Draws the charts against one option.
struct SweepCharts {
  std::span<const SweepPoint> points;
  std::span<const SweptOption> options;
  const SweptOption& option;
  std::vector<std::string>& left_out;

  /// Adds a point to the series of its agent and its other options.
  void add(Plot& plot, const SweepPoint& point, double y, bool is_a_rating) const {
    std::string name = point.agent;
    for (const SweptOption& other : options) {
      if (const std::string value = point.value_of(other.name);
          &other != &option && !value.empty()) {
        name += fmt::format(", {}={}", other.name, value);
      }
    }
    auto series = std::ranges::find(plot.series, name, &Series::name);
    if (series == plot.series.end()) {
      series = plot.series.insert(series, {name});
    }
    const auto tick = std::ranges::find(option.ticks, point.value_of(option.name), &Tick::label);
    const Series::Style style = option.is_numeric ? Series::Style::kCurve : Series::Style::kDots;
    series->style = tick == option.ticks.end() ? Series::Style::kLevel : style;
    const double x = tick == option.ticks.end() ? 0 : tick->value;
    const auto place =
        std::ranges::upper_bound(series->points, x, {}, &Spot::x) - series->points.begin();
    series->points.insert(series->points.begin() + place, {x, y});
    if (is_a_rating) {
      series->errors.insert(series->errors.begin() + place, point.rating.error);
      series->bounds.insert(series->bounds.begin() + place, point.rating.bound);
    }
  }

  [[nodiscard]] Plot empty_plot(std::string y_label) const {
    return {.x_label = option.name,
            .y_label = std::move(y_label),
            .shows_zero = false,
            .x_ticks = option.ticks,
            .has_log_x = option.is_log,
            .has_ordinal_x = option.is_ordinal};
  }

  [[nodiscard]] Markup card_of(const Plot& plot, std::string_view title,
                               std::string_view note) const {
    if (plot.series.empty()) {
      return {};
    }
    const std::string heading = fmt::format("{} by {}", title, option.name);
    if (const std::size_t curves = plot.curves(); curves > kMostSeries) {
      left_out.push_back(
          fmt::format("the chart {} is left out, since it would have {} curves and the limit is {}",
                      quote(heading), curves, kMostSeries));
      return card(
          heading,
          markup("<p>{} curves are too many to draw. The standings have their data.</p>", curves));
    }
    return card(heading, option.is_numeric ? line_chart(plot) : dot_chart(plot), note);
  }

  [[nodiscard]] Markup elo_card(const std::string& anchor_name, double anchor_elo,
                                std::string_view caveat) const {
    Plot plot = empty_plot("Elo");
    for (const SweepPoint& point : points) {
      const bool has_the_option = !point.value_of(option.name).empty();
      // The anchor needs no curve that would only repeat the dashed line.
      const bool is_only_the_level =
          point.rating.is_anchor && (option.is_of_the_game || !point.is_swept);
      if (point.has_played && (has_the_option || !point.is_swept) && !is_only_the_level) {
        add(plot, point, point.rating.elo, true);
      }
    }
    // With the levels last, a curve has the same colour in the chart of nodes.
    std::ranges::stable_partition(
        plot.series, [](const Series& series) { return series.style != Series::Style::kLevel; });
    if (!plot.series.empty()) {
      plot.series.push_back(
          {anchor_name + " (anchor)", {{0, anchor_elo}}, {}, Series::Style::kReference});
    }
    return card_of(
        plot, "Elo",
        fmt::format("Elo is relative to {}. The {} are 95% confidence intervals.{}", anchor_name,
                    option.is_numeric && plot.has_bands() ? "bands" : "bars", caveat));
  }

  [[nodiscard]] Markup nodes_card() const {
    Plot plot = empty_plot("nodes per move");
    plot.has_log_y = true;
    for (const SweepPoint& point : points) {
      if (point.nodes_per_move > 0 && !point.value_of(option.name).empty()) {
        add(plot, point, point.nodes_per_move, false);
      }
    }
    return card_of(plot, "Nodes per move", "The mean over all of an agent's moves.");
  }
};

}  // namespace

Markup sweep_cards(std::span<const ScoredRun> runs, std::vector<std::string>& left_out) {
  if (runs.empty()) {
    return {};
  }
  const LoggedRun& first = runs.front().run;
  const KeyColumns columns = varied_and_swept_values(first, 0);
  if (columns.empty()) {
    return {};
  }
  const std::vector<SweepPoint> points = points_of(runs);
  std::vector<SweptOption> options;
  for (const Spec::Setting& column : columns) {
    options.emplace_back(column.name, points);
    options.back().is_of_the_game =
        first.variant && options.size() <= first.variant->options.size();
  }
  std::erase_if(options, [](const SweptOption& option) { return option.ticks.size() < 2; });
  const std::string& anchor = runs.front().board.standings().rows()[first.anchor.player].name;
  const std::string caveats = rating_caveats(runs);
  Markup elo_cards;
  Markup nodes_cards;
  for (const SweptOption& option : options) {
    const SweepCharts charts{points, options, option, left_out};
    elo_cards += charts.elo_card(anchor, first.anchor.elo, caveats);
    if (!option.is_of_the_game && option.name != "nodes" && option.name != "playouts") {
      nodes_cards += charts.nodes_card();
    }
  }
  return elo_cards += nodes_cards;
}

}  // namespace ludolab::lab
