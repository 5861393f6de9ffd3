#include <algorithm>
#include <set>

#include "ludolab/catalog/players.hpp"
#include "ludolab/lab/report/cards.hpp"
#include "ludolab/lab/report/charts.hpp"
#include "ludolab/lab/report/standings_layout.hpp"
#include "ludolab/lab/study/unlike_agents.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

/// A player's name, after `number`. LaTeX has it without the swept values, which are columns.
TableCell name_cell(const RunRecord& run, int player, std::string_view name,
                    const std::string& number = "") {
  TableCell cell = markup("{}{}", number, name);
  if (const SweptAgent* swept = swept_agent_of(run, player)) {
    cell.brief = number + swept->name;
  }
  return cell;
}

std::vector<CellNumber> tally_numbers(const Tally& tally, const std::string& prefix) {
  return {{prefix + "wins", static_cast<double>(tally.wins)},
          {prefix + "draws", static_cast<double>(tally.draws)},
          {prefix + "losses", static_cast<double>(tally.losses)}};
}

TableCell tally_cell(const Tally& tally) {
  if (tally.games() == 0) {
    return markup("·");
  }
  const double lead =
      static_cast<double>(tally.wins - tally.losses) / static_cast<double>(tally.games());
  return {markup("<span class='heat' style='background:{}'>{}–{}–{}</span>", heat_colour(lead),
                 tally.wins, tally.draws, tally.losses),
          tally_numbers(tally, "_")};
}

/// The range that holds all of the runs' confidence intervals, around the anchor's rating.
Estimate elo_scale(std::span<const ScoredRun> runs) {
  const double anchor = runs.front().run.anchor.elo;
  Estimate scale = {anchor, anchor - 1, anchor + 1};
  for (const auto& [run, board] : runs) {
    const std::vector<AnchoredRating> ratings = anchored_ratings(board.standings(), run.anchor);
    for (std::size_t index = 0; index < ratings.size(); ++index) {
      if (board.standings().rows()[index].games() > 0) {
        const Estimate elo = ratings[index].interval();
        scale = {anchor, std::min(scale.low, elo.low), std::max(scale.high, elo.high)};
      }
    }
  }
  return scale;
}

MarkupRow standing_row(const TableCell& name, const Standing& row, const AnchoredRating& rating,
                       const Estimate& scale) {
  return {name,
          rating_cell(rating),
          error_bar(rating.interval(), scale),
          {markup("{:.1f}%", 100 * row.score()), {{"", row.score()}}},
          markup("{}", row.games()),
          {markup("{}–{}–{}", row.wins, row.draws, row.losses), tally_numbers(row, "")},
          markup("{}", row.forfeits()),
          {markup("{:.0f}", row.nodes_per_move()), {{"nodes_per_move", row.nodes_per_move()}}},
          {markup("{:.2f}", 1e3 * row.seconds_per_move()),
           {{"seconds_per_move", row.seconds_per_move()}}}};
}

std::string ratings_note(std::span<const ScoredRun> runs) {
  const auto& [first, board] = runs.front();
  return fmt::format("Elo and its 95% confidence interval are relative to {}.{}",
                     board.standings().rows()[first.anchor.player].name, rating_caveats(runs));
}

}  // namespace

std::string rating_caveats(std::span<const ScoredRun> runs) {
  std::set<Bound> bounds;
  std::int64_t repeats = 0;
  std::vector<LoggedRun> records;
  for (const auto& [run, board] : runs) {
    const Standings& standings = board.standings();
    for (std::size_t row = 0;
         const AnchoredRating& rating : anchored_ratings(standings, run.anchor)) {
      bounds.insert(standings.rows()[row++].games() > 0 ? rating.bound : Bound::kNone);
    }
    repeats += standings.repeated_rotations();
    records.push_back(run);
  }
  std::string note;
  if (bounds.contains(Bound::kLower) || bounds.contains(Bound::kUpper)) {
    note += fmt::format(" {}", kBoundsNote);
  }
  if (bounds.contains(Bound::kUndetermined)) {
    note +=
        " An Elo with ? or two arrows cannot be compared with the anchor's, since no chain of "
        "points taken connects the two.";
  }
  if (const std::string unlike = unlike_agents_note(records); !unlike.empty()) {
    note += ' ' + unlike;
  }
  if (repeats > 0) {
    note += fmt::format(
        " {} had to repeat an earlier one. Such games count in the scores, but don't narrow the "
        "confidence intervals.",
        count_of(repeats, "rotation"));
  }
  return note;
}

Markup standings_card(std::span<const ScoredRun> runs) {
  const Estimate scale = elo_scale(runs);
  std::vector<MarkupRow> rows;
  std::vector<KeyColumns> keys;
  for (const auto& [run, board] : runs) {
    const std::vector<AnchoredRating> ratings = anchored_ratings(board.standings(), run.anchor);
    for (const int index : standings_order(run, board.standings().ratings())) {
      if (const Standing& row = board.standings().rows()[index]; row.games() > 0) {
        rows.push_back(standing_row(name_cell(run, index, row.name), row, ratings[index], scale));
        rows.back().front().prefix = runs.size() > 1 ? variant_label(run) : "";
        keys.push_back(key_columns(run, index));
      }
    }
  }
  if (rows.empty()) {
    return card("Standings", markup("<p>The run has no games yet.</p>"), "", Width::kFull);
  }
  return card("Standings",
              table({"name", "Elo", "interval", "score", "games", "won–drawn–lost", "forfeits",
                     "nodes/move", "ms/move"},
                    rows, TableLayout::kRecords, keys),
              ratings_note(runs), Width::kFull);
}

Markup ratings_card(const ScoredRun& scored) {
  const auto& [run, board] = scored;
  const Standings& standings = board.standings();
  if (run.is_scored_by_seat() || standings.games() == 0) {
    return {};
  }
  const std::vector<AnchoredRating> ratings = anchored_ratings(standings, run.anchor);
  Plot plot{.x_label = "player", .y_label = "Elo", .shows_zero = false};
  Series dots{.style = Series::Style::kDots};
  for (const int index : standings.ratings().best_first()) {
    if (standings.rows()[index].games() > 0) {
      const auto row = static_cast<double>(plot.x_ticks.size());
      plot.x_ticks.push_back({row, standings.rows()[index].name});
      dots.points.push_back({row, ratings[index].elo});
      dots.errors.push_back(ratings[index].error);
      dots.bounds.push_back(ratings[index].bound);
    }
  }
  plot.series = {dots,
                 {standings.rows()[run.anchor.player].name + " (anchor)",
                  {{0, run.anchor.elo}},
                  {},
                  Series::Style::kReference}};
  return card("Elo", dot_chart(plot), ratings_note({&scored, 1}));
}

Markup agents_card(const Registry& registry, std::span<const LoggedRun> runs) {
  if (runs.front().kind == kImportRun) {
    return {};
  }
  std::vector<MarkupRow> rows;
  std::vector<KeyColumns> keys;
  for (const LoggedRun& run : runs) {
    for (int index = 0; const PlayerRecord& player : run.players) {
      rows.push_back({name_cell(run, index, player.name),
                      markup("<code>{}</code>", played_as(registry, player))});
      rows.back().front().prefix = runs.size() > 1 ? variant_label(run) : "";
      keys.push_back(key_columns(run, index++));
    }
  }
  return card("Agents", table({"name", "as it played"}, rows, TableLayout::kText, keys),
              "Options that are not shown have their defaults.", Width::kFull);
}

Markup cross_table_card(const RunSummary& summary, std::string_view subject) {
  constexpr std::size_t kMaxPlayers = 100;
  const Standings& standings = summary.board.standings();
  if (summary.run.is_scored_by_seat() || standings.games() == 0 ||
      standings.rows().size() > kMaxPlayers) {
    return {};
  }
  const std::vector<int> order = standings_order(summary.run, standings.ratings());
  const std::vector<std::size_t> columns = cross_table_columns(summary.run, order);
  std::vector<std::string> header = {"against"};
  for (const std::size_t place : columns) {
    header.push_back(std::to_string(place + 1));
  }
  std::vector<MarkupRow> rows;
  std::vector<KeyColumns> keys;
  for (const int index : order) {
    const Standing& row = standings.rows()[index];
    keys.push_back(key_columns(summary.run, index));
    rows.push_back({name_cell(summary.run, index, row.name, fmt::format("{}. ", keys.size()))});
    for (const std::size_t place : columns) {
      rows.back().push_back(tally_cell(row.against[order[place]]));
    }
  }
  return card(fmt::format("Cross-table{}", subject), table(header, rows, TableLayout::kGrid, keys),
              "Wins, draws and losses of each row against each column.",
              columns.size() > 3 ? Width::kFull : Width::kHalf);
}

Markup sprt_card(const RunSummary& summary, std::string_view subject) {
  if (!summary.run.sprt) {
    return {};
  }
  const Sprt& test = *summary.run.sprt;
  const auto [lower, upper] = test.llr_bounds();
  return card(
      fmt::format("SPRT{}", subject),
      line_chart(
          {"games", "log-likelihood ratio", {{"", summary.llr}}, {{"H0", lower}, {"H1", upper}}}),
      fmt::format("The agent under test is {}. H0 is {} and H1 is {} {} Elo. The ratio is {:.2f}, "
                  "and the verdict is {}.",
                  summary.run.players.front().name, test.elo0, test.elo1, name_of(test.model),
                  summary.board.llr(), name_of(summary.board.verdict())));
}

Markup lengths_card(const RunSummary& summary, std::string_view subject) {
  std::vector<std::string> endings;
  for (const auto& [reason, games] : summary.board.standings().endings()) {
    endings.push_back(fmt::format("{} {}", reason, games));
  }
  return card(fmt::format("Game lengths{}", subject), length_histogram(summary.lengths),
              fmt::format("Endings: {}.", join(endings, ", ")));
}

Markup rules_card(const RunSummary& summary, std::string_view subject) {
  const LoadedGame& game = summary.game;
  if (!game.is_composed) {
    return {};
  }
  return card(
      fmt::format("Rules{}", subject),
      markup("<details><summary>In words</summary><pre>{}</pre></details><details><summary>As a "
             "rule file</summary><pre>{}</pre></details>",
             game.rules_in_english(summary.run.game), summary.run.game_spec),
      "", Width::kFull);
}

}  // namespace ludolab::lab
