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

Markup tally_cell(const Tally& tally) {
  if (tally.games() == 0) {
    return markup("·");
  }
  const double lead =
      static_cast<double>(tally.wins - tally.losses) / static_cast<double>(tally.games());
  return markup("<span class='heat' style='background:{}'>{}–{}–{}</span>", heat_colour(lead),
                tally.wins, tally.draws, tally.losses);
}

}  // namespace

Markup standings_card(const RunSummary& summary) {
  const Standings& standings = summary.board.standings();
  if (standings.games() == 0) {
    return card("Standings", markup("<p>The run has no games yet.</p>"), "", Width::kFull);
  }
  const Ratings ratings = standings.ratings();
  const Anchor& anchor = summary.run.anchor;
  Estimate scale = {anchor.elo, anchor.elo - 1, anchor.elo + 1};
  for (const int index : ratings.best_first()) {
    const Estimate elo = interval_of(ratings.of(index, anchor));
    scale = {anchor.elo, std::min(scale.low, elo.low), std::max(scale.high, elo.high)};
  }
  std::vector<MarkupRow> rows;
  for (const int index : ratings.best_first()) {
    const Standing& row = standings.rows()[index];
    const Rating rating = ratings.of(index, anchor);
    rows.push_back({markup("{}", row.name),
                    index == anchor.player ? markup("{:.0f}", rating.elo)
                                           : markup("{:+.0f} ±{:.0f}", rating.elo, rating.error),
                    error_bar(interval_of(rating), scale), markup("{:.1f}%", 100 * row.score()),
                    markup("{}", row.games()), markup("{}–{}–{}", row.wins, row.draws, row.losses),
                    markup("{}", row.forfeits()), markup("{:.0f}", row.nodes_per_move()),
                    markup("{:.2f}", 1e3 * row.seconds_per_move())});
  }
  std::string note = fmt::format("Elo and its 95% confidence interval are relative to {}.",
                                 standings.rows()[anchor.player].name);
  if (unconnected_groups(standings.samples(), static_cast<int>(rows.size())).size() > 1) {
    note += " No chain of games connects some of the players, so their ratings cannot be compared.";
  } else if (!unbeaten_group(standings.samples(), static_cast<int>(rows.size())).empty()) {
    note += " Some players lost no points to the rest, so Elo is only a bound.";
  }
  if (standings.repeated_rotations() > 0) {
    note += fmt::format(
        " {} had to repeat an earlier one. Such games count in the scores, but don't narrow the "
        "confidence intervals.",
        count_of(standings.repeated_rotations(), "rotation"));
  }
  return card("Standings",
              table({"name", "Elo", "interval", "score", "games", "won–drawn–lost", "forfeits",
                     "nodes/move", "ms/move"},
                    rows),
              note, Width::kFull);
}

Markup agents_card(const Registry& registry, const RunRecord& run) {
  if (run.kind == kImportRun) {
    return {};
  }
  std::vector<MarkupRow> rows;
  rows.reserve(run.players.size());
  for (const PlayerRecord& player : run.players) {
    rows.push_back(
        {markup("{}", player.name), markup("<code>{}</code>", played_as(registry, player))});
  }
  return card("Agents", text_table({"name", "as it played"}, rows),
              "Options that are not shown have their defaults.", Width::kFull);
}

Markup cross_table_card(const RunSummary& summary) {
  constexpr std::size_t kMaxPlayers = 100;
  const Standings& standings = summary.board.standings();
  if (summary.run.is_scored_by_seat() || standings.games() == 0 ||
      standings.rows().size() > kMaxPlayers) {
    return {};
  }
  const std::vector<int> order = standings.ratings().best_first();
  std::vector<std::string> header = {"against"};
  std::vector<MarkupRow> rows;
  for (const int index : order) {
    header.push_back(std::to_string(header.size()));
    rows.push_back({markup("{}. {}", header.back(), standings.rows()[index].name)});
    for (const int rival : order) {
      rows.back().push_back(tally_cell(standings.rows()[index].against[rival]));
    }
  }
  return card("Cross-table", table(header, rows),
              "Wins, draws and losses of each row against each column.",
              order.size() > 3 ? Width::kFull : Width::kHalf);
}

Markup sprt_card(const RunSummary& summary) {
  if (!summary.run.sprt) {
    return {};
  }
  const Sprt& test = *summary.run.sprt;
  const auto [lower, upper] = test.llr_bounds();
  return card(
      "SPRT",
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
