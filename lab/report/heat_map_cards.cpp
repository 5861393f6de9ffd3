#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "ludolab/eval/linear/phase_labels.hpp"
#include "ludolab/lab/report/board_painter.hpp"
#include "ludolab/lab/report/cards.hpp"
#include "ludolab/lab/report/cell_maps.hpp"
#include "ludolab/lab/report/chart_parts.hpp"
#include "ludolab/lab/report/charts.hpp"
#include "ludolab/lab/report/figures.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

/// Two lines of title over a colour scale from `coldest` to full heat. `labels` are for its ends
/// and its middle.
Markup map_legend(std::string_view heading, std::string_view title, double coldest,
                  const std::array<std::string, 3>& labels) {
  constexpr int kSteps = 21;
  constexpr std::size_t kCharacters = 44;
  Markup scale;
  for (int step = 0; step < kSteps; ++step) {
    scale += markup("<path d='M{} 42h10.5v12h-10.5z' fill='{}'/>", 65 + 10 * step,
                    heat_colour(coldest + (1 - coldest) * step / (kSteps - 1)));
  }
  return markup(
      "{}<g font-size='12' fill='#3b424b'><text x='170' y='16' font-weight='bold'>{}</text>"
      "<text x='170' y='33'>{}</text><text x='70' y='69'>{}</text><text x='170' y='69'>{}</text>"
      "<text x='270' y='69'>{}</text></g>",
      scale, shortened(title, kCharacters), shortened(heading, kCharacters), labels[0], labels[1],
      labels[2]);
}

/// `heading` says what the map is about in its saved file, which has no card around it.
Markup heat_map(const LoadedGame& game, const CellMap& values, std::string_view heading,
                std::string_view title, bool in_percent) {
  if (values.empty()) {
    return {};
  }
  const BoardPainter painter(game.rules->scenery());
  double greatest = 1e-9;
  for (const std::optional<double>& value : values) {
    greatest = std::max(greatest, std::abs(value.value_or(0)));
  }
  const auto text = [&](double value) {
    return in_percent ? fmt::format("{:.0f}%", 100 * value) : fmt::format("{:+.2f}", value);
  };
  Markup patches;
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    const std::optional<double> value = values[cell];
    // The square root keeps the open board visible beside camps that are nearly always full.
    const double heat = value.value_or(0) / greatest;
    patches += painter.at(
        cell,
        markup("<title>{}: {}</title>{}", painter.scenery().cells[cell].name,
               value ? text(*value) : "too few positions",
               painter.patch(value ? heat_colour(in_percent ? std::sqrt(heat) : heat) : "#ccc")));
  }
  patches = markup("<g stroke='#0002'>{}</g>", patches);
  const Markup picture = painter.picture(patches, title);
  const Markup legend =
      in_percent
          ? map_legend(heading, fmt::format("Occupancy: {}", lowercase(title)), 0,
                       {text(0), text(greatest / 4), text(greatest)})
          : map_legend(heading, title, -1, {text(-greatest), "0 (log-odds)", text(greatest)});
  return markup("<figure>{}<figcaption>{}: full colour is {}{}</figcaption>{}</figure>", picture,
                title, in_percent ? "" : "±", text(greatest).substr(in_percent ? 0 : 1),
                save_links({painter.picture(patches, title, legend).text(),
                            in_percent ? std::string(title) : ""}));
}

/// With several phases, each row is coloured relative to its own largest weight, so that its trend
/// shows.
Markup weights_table(const WeightLayout& layout, std::span<const double> weights) {
  if (weights.empty()) {
    return {};
  }
  const int phases = layout.phases_of(weights);
  std::vector<std::string> header = {"feature"};
  std::ranges::copy(phase_labels(layout, phases), std::back_inserter(header));
  std::vector<MarkupRow> rows;
  for (const Feature& feature : layout.named) {
    const auto row = weights.subspan(rows.size() * phases, phases);
    const double greatest =
        std::max(std::abs(std::ranges::max(phases == 1 ? weights : row, {},
                                           [](double weight) { return std::abs(weight); })),
                 1e-9);
    rows.push_back({markup("<abbr title='{}'>{}</abbr>", feature.help, feature.name)});
    for (const double weight : row) {
      rows.back().emplace_back(markup("<span class='heat' style='background:{}'>{:.3f}</span>",
                                      heat_colour(weight / greatest), weight));
    }
  }
  return table(header, rows);
}

}  // namespace

Markup occupancy_card(const RunSummary& summary, std::string_view subject) {
  const CellMaps maps(summary);
  Markup figures =
      heat_map(summary.game, maps.occupancy(kNobody), summary.run.game, "Any piece", true);
  for (Seat seat = 0; seat < summary.run.seats; ++seat) {
    figures += heat_map(summary.game, maps.occupancy(seat), summary.run.game,
                        fmt::format("Seat {}", seat), true);
  }
  return card(
      fmt::format("Occupancy{}", subject),
      figures.text().empty() ? figures : markup("<div class='maps'>{}</div>", figures),
      fmt::format("How often each cell holds a piece, in {} of the games.", summary.sample.size()),
      summary.run.seats > 2 ? Width::kFull : Width::kHalf);
}

Markup weights_card(const RunSummary& summary, std::span<const PlayerRecord> players,
                    std::string_view subject) {
  constexpr std::size_t kMaxWeightSets = 6;
  const CellMaps maps(summary);
  const WeightLayout layout = summary.game.features->weight_layout();
  std::set<std::string> shown;
  Markup cards;
  for (const PlayerRecord& player : players) {
    if (!player.weights_hash.empty() && shown.size() < kMaxWeightSets &&
        shown.insert(player.weights_hash).second) {
      const Weights weights = summary.game.model_format().parse(*player.weights_bytes, player.name);
      cards += card(fmt::format("Weights of {}{}", player.name, subject),
                    markup("<div class='weights'>{}{}</div>",
                           heat_map(summary.game, maps.piece_values(weights),
                                    fmt::format("{} in {}", player.name, summary.run.game),
                                    "The value of a piece to seat 0", false),
                           weights_table(layout, weights.values)),
                    "Values are in log-odds: blue is good and red is bad. The map includes the "
                    "pattern tables and any network." +
                        (layout.is_plain(weights.values) ? "" : " " + phases_sentence(layout)),
                    Width::kFull);
    }
  }
  return cards;
}

}  // namespace ludolab::lab
