#include "ludolab/cli/match_status.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include <fmt/core.h>

#include "ludolab/cli/table.hpp"
#include "ludolab/lab/study/anchored_rating.hpp"
#include "ludolab/util/display_width.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

constexpr double kPairsForAnEstimate = 20;
constexpr std::size_t kSmallestTable = 3;
constexpr std::size_t kNarrowestName = 12;
constexpr std::size_t kNameInALine = 40;
constexpr std::size_t kGaugeWidth = 31;
constexpr std::size_t kNarrowestGauge = 9;

std::string name_for_line(const Standing& row) {
  return elide_middle(printable(row.name), kNameInALine);
}

std::string tally_text(const Tally& tally) {
  return fmt::format("{}-{}-{}", tally.wins, tally.draws, tally.losses);
}

/// Lays out rows whose second cell is a name. To fit the width, it shortens the names, and then
/// drops columns from the right.
std::vector<std::string> fitted_table(std::span<const Table::Row> rows, std::size_t width) {
  constexpr std::size_t kGap = 2;
  constexpr std::size_t kColumnsAlwaysKept = 4;
  std::vector<std::size_t> widths(rows.front().size());
  for (const Table::Row& row : rows) {
    std::ranges::transform(row, widths, widths.begin(), [](const auto& cell, std::size_t widest) {
      return std::max(display_width(cell), widest);
    });
  }
  const std::size_t least_name = std::min(std::exchange(widths[1], 0), kNarrowestName);
  const auto others = [&] {
    return std::accumulate(widths.begin(), widths.end(), kGap * (widths.size() - 1));
  };
  while (widths.size() > kColumnsAlwaysKept && others() + least_name > width) {
    widths.pop_back();
  }
  const std::size_t name_width = std::max(width - std::min(others(), width), kNarrowestName / 2);
  Table table("><" + std::string(widths.size() - 2, '>'));
  for (Table::Row row : rows) {
    row[1] = elide_middle(row[1], name_width);
    table.add(std::move(row));
  }
  const std::string text = table.text();
  const std::vector<std::string_view> lines = split(text, '\n');
  return {lines.begin(), lines.begin() + std::ssize(rows)};
}

}  // namespace

MatchStatus::MatchStatus(const RunRecord& run, const Scoreboard& board)
    : run_(run), board_(board), standings_(board.standings()), ratings_(standings_.ratings()) {}

std::string MatchStatus::summary() const {
  if (standings_.games() == 0) {
    return "";
  }
  std::string text = lead_text();
  if (has_sprt()) {
    text += ", " + llr_text();
  }
  if (has_pairs()) {
    text += fmt::format(", pentanomial [{}]", join(standings_.pair_counts(), ", ", "{:.0f}"));
  }
  std::int64_t forfeits = 0;
  for (const Standing& row : standings_.rows()) {
    forfeits += row.forfeits();
  }
  return text + ", " + count_of(forfeits, "forfeit");
}

std::vector<std::string> MatchStatus::lines(TerminalSize room) const {
  std::vector<std::string> figures;
  if (has_sprt()) {
    figures.push_back(llr_gauge(room.columns));
  }
  if (has_pairs()) {
    figures.push_back("Pentanomial: " + join(standings_.pair_counts(), ", ", "{:.0f}"));
  }
  figures.push_back(forfeits_text());
  if (standings_.repeated_rotations() > 0) {
    figures.push_back(fmt::format("{} had to repeat an earlier one",
                                  count_of(standings_.repeated_rotations(), "rotation")));
  }
  std::vector<std::string> all = room.rows >= figures.size() + kSmallestTable
                                     ? table_lines({room.columns, room.rows - figures.size()})
                                     : std::vector{lead_text()};
  all.insert(all.end(), figures.begin(), figures.end());
  all.resize(std::min(all.size(), room.rows));
  for (std::string& line : all) {
    line = elide_end(line, room.columns);
  }
  return all;
}

std::optional<std::pair<double, double>> MatchStatus::games_to_verdict() const {
  const Standings::PairCounts& counts = standings_.pair_counts();
  const double pairs = std::accumulate(counts.begin(), counts.end(), 0.0);
  // Forced repeats add games but no evidence, so the pace so far says little about the rest.
  if (!has_sprt() || pairs < kPairsForAnEstimate || standings_.design_effect() > 2) {
    return std::nullopt;
  }
  const auto [least, most] = run_.sprt->expected_samples_left(counts);
  const double games_per_pair = static_cast<double>(standings_.games()) / pairs;
  return std::pair(least * games_per_pair, most * games_per_pair);
}

bool MatchStatus::has_pairs() const {
  return run_.players.size() == 2 && run_.rotation_size() == 2;
}

/// Of two rows it describes the first, as the pentanomial counts do, and of more the best.
std::string MatchStatus::lead_text() const {
  const std::vector<Standing>& rows = standings_.rows();
  const bool is_duel = rows.size() == 2;
  const int player = is_duel ? 0 : ratings_.best_first().front();
  const Anchor anchor = is_duel ? Anchor{1} : run_.anchor;
  return fmt::format("{} {} {} Elo (W{} D{} L{})", name_for_line(rows[player]),
                     is_duel ? "at" : "leads at",
                     lab::anchored_ratings(standings_, ratings_, anchor)[player].text(),
                     rows[player].wins, rows[player].draws, rows[player].losses);
}

std::string MatchStatus::llr_text() const {
  const auto [lower, upper] = run_.sprt->llr_bounds();
  return fmt::format("LLR {:.2f} ({:.2f}, {:.2f})", board_.llr(), lower, upper);
}

std::string MatchStatus::llr_gauge(std::size_t columns) const {
  const std::pair<double, double> bounds = run_.sprt->llr_bounds();
  const auto with_scale = [&](const std::string& scale) {
    return fmt::format("LLR {:5.2f}  H0 {:.2f} [{}] {:.2f} H1", board_.llr(), bounds.first, scale,
                       bounds.second);
  };
  const std::size_t labels = with_scale("").size();
  if (columns < labels + kNarrowestGauge) {
    return llr_text();
  }
  std::string scale(std::min(columns - labels, kGaugeWidth), '-');
  const auto place_of = [&](double llr) {
    const double share =
        std::clamp((llr - bounds.first) / (bounds.second - bounds.first), 0.0, 1.0);
    return std::lround(share * static_cast<double>(scale.size() - 1));
  };
  scale[place_of(0)] = '|';
  scale[place_of(board_.llr())] = 'O';
  return with_scale(scale);
}

std::string MatchStatus::forfeits_text() const {
  std::vector<std::string> counts;
  for (const Standing& row : standings_.rows()) {
    for (const auto& [reason, times] : row.faults) {
      counts.push_back(fmt::format("{} by {} ({})", times, name_for_line(row), printable(reason)));
    }
  }
  return "Forfeits: " + (counts.empty() ? "none" : join(counts, ", "));
}

std::vector<std::string> MatchStatus::table_lines(TerminalSize room) const {
  const std::vector<int> order = ratings_.best_first();
  const std::vector<lab::AnchoredRating> anchored =
      lab::anchored_ratings(standings_, ratings_, run_.anchor);
  const std::size_t shown = order.size() < room.rows ? order.size() : room.rows - 2;
  std::vector<Table::Row> cells = {{"#", "name", "Elo", "95%", "score", "games", "W-D-L", "LOS"}};
  for (const int player : std::span(order).first(shown)) {
    const Standing& row = standings_.rows()[player];
    const bool is_anchor = player == run_.anchor.player;
    const double los = ratings_.superiority(player, run_.anchor.player);
    cells.push_back({fmt::format("{}", cells.size()), printable(row.name),
                     anchored[player].elo_text(), anchored[player].error_text(),
                     fmt::format("{:.1f}%", 100 * row.score()), fmt::format("{}", row.games()),
                     tally_text(row), is_anchor ? "" : fmt::format("{:.1f}%", 100 * los)});
    if (row.games() == 0) {
      std::fill(cells.back().begin() + 2, cells.back().end(), "");
    }
  }
  std::vector<std::string> text = fitted_table(cells, room.columns);
  if (shown < order.size()) {
    text.push_back(fmt::format("and {} more", order.size() - shown));
  }
  return text;
}

}  // namespace ludolab::cli
