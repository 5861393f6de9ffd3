#include <algorithm>

#include "ludolab/catalog/players.hpp"
#include "ludolab/lab/report/cards.hpp"
#include "ludolab/lab/report/charts.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

Estimate interval_of(const Rating& rating) {
  return {rating.elo, rating.elo - rating.error, rating.elo + rating.error};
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
    const Ratings ratings = board.standings().ratings();
    for (const int index : ratings.best_first()) {
      if (board.standings().rows()[index].games() > 0) {
        const Estimate elo = interval_of(ratings.of(index, run.anchor));
        scale = {anchor, std::min(scale.low, elo.low), std::max(scale.high, elo.high)};
      }
    }
  }
  return scale;
}

MarkupRow standing_row(const Standing& row, const Rating& rating, bool is_anchor,
                       const Estimate& scale) {
  return {markup("{}", row.name),
          {is_anchor ? markup("{:.0f}", rating.elo)
                     : markup("{:+.0f} ±{:.0f}", rating.elo, rating.error),
           {{"", rating.elo}, {"_error", rating.error}}},
          error_bar(interval_of(rating), scale),
          {markup("{:.1f}%", 100 * row.score()), {{"", row.score()}}},
          markup("{}", row.games()),
          {markup("{}–{}–{}", row.wins, row.draws, row.losses), tally_numbers(row, "")},
          markup("{}", row.forfeits()),
          {markup("{:.0f}", row.nodes_per_move()), {{"nodes_per_move", row.nodes_per_move()}}},
          {markup("{:.2f}", 1e3 * row.seconds_per_move()),
           {{"seconds_per_move", row.seconds_per_move()}}}};
}

}  // namespace

std::string rating_caveats(std::span<const ScoredRun> runs) {
  bool is_unconnected = false;
  bool is_a_bound = false;
  std::int64_t repeats = 0;
  for (const auto& [run, board] : runs) {
    const Standings& standings = board.standings();
    if (const auto rows = static_cast<int>(standings.rows().size()); standings.games() > 0) {
      is_unconnected = is_unconnected || unconnected_groups(standings.samples(), rows).size() > 1;
      is_a_bound = is_a_bound || !unbeaten_group(standings.samples(), rows).empty();
      repeats += standings.repeated_rotations();
    }
  }
  std::string note;
  if (is_unconnected) {
    note += " No chain of games connects some of the players, so their ratings cannot be compared.";
  } else if (is_a_bound) {
    note += " Some players lost no points to the rest, so Elo is only a bound.";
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
    const Ratings ratings = board.standings().ratings();
    for (const int index : ratings.best_first()) {
      if (const Standing& row = board.standings().rows()[index]; row.games() > 0) {
        rows.push_back(
            standing_row(row, ratings.of(index, run.anchor), index == run.anchor.player, scale));
        rows.back().front().prefix = runs.size() > 1 ? variant_label(run) : "";
        keys.push_back(key_columns(run, index));
      }
    }
  }
  if (rows.empty()) {
    return card("Standings", markup("<p>The run has no games yet.</p>"), "", Width::kFull);
  }
  const auto& [first, board] = runs.front();
  return card("Standings",
              table({"name", "Elo", "interval", "score", "games", "won–drawn–lost", "forfeits",
                     "nodes/move", "ms/move"},
                    rows, TableLayout::kRecords, keys),
              fmt::format("Elo and its 95% confidence interval are relative to {}.{}",
                          board.standings().rows()[first.anchor.player].name, rating_caveats(runs)),
              Width::kFull);
}

Markup agents_card(const Registry& registry, std::span<const LoggedRun> runs) {
  if (runs.front().kind == kImportRun) {
    return {};
  }
  std::vector<MarkupRow> rows;
  std::vector<KeyColumns> keys;
  for (const LoggedRun& run : runs) {
    for (int index = 0; const PlayerRecord& player : run.players) {
      rows.push_back(
          {markup("{}", player.name), markup("<code>{}</code>", played_as(registry, player))});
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
  const std::vector<int> order = standings.ratings().best_first();
  std::vector<std::string> header = {"against"};
  std::vector<MarkupRow> rows;
  std::vector<KeyColumns> keys;
  for (const int index : order) {
    keys.push_back(key_columns(summary.run, index));
    header.push_back(std::to_string(header.size()));
    rows.push_back({markup("{}. {}", header.back(), standings.rows()[index].name)});
    for (const int rival : order) {
      rows.back().push_back(tally_cell(standings.rows()[index].against[rival]));
    }
  }
  return card(fmt::format("Cross-table{}", subject), table(header, rows, TableLayout::kGrid, keys),
              "Wins, draws and losses of each row against each column.",
              order.size() > 3 ? Width::kFull : Width::kHalf);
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

Markup rules_card(const RunSummary& summary) {
  const LoadedGame& game = summary.game;
  if (!game.is_composed) {
    return {};
  }
  return card(
      "Rules",
      markup("<details><summary>In words</summary><pre>{}</pre></details><details><summary>As a "
             "rule file</summary><pre>{}</pre></details>",
             game.rules_in_english(summary.run.game), summary.run.game_spec),
      "", Width::kFull);
}

}  // namespace ludolab::lab
