#include <algorithm>

#include "ludolab/lab/report/cards.hpp"
#include "ludolab/lab/report/charts.hpp"

namespace ludolab::lab {

namespace {

Markup loss_card(std::span<const TrainingTest> tests) {
  Series before{"the incumbent"};
  Series after{"the candidate"};
  for (const TrainingTest& test : tests) {
    if (test.fit) {
      before.points.push_back({static_cast<double>(test.round), test.fit->loss_before});
      after.points.push_back({static_cast<double>(test.round), test.fit->loss_after});
    }
  }
  return after.points.empty()
             ? Markup()
             : card("Loss", line_chart({"round", "held-out loss", {before, after}, {}, false}),
                    "The mean cross-entropy on the held-out games of each round's replay window. "
                    "The games change from round to round, so only the gap between the lines shows "
                    "what a round has learnt.");
}

}  // namespace

TrainingTest::TrainingTest(int number, const RunSummary& summary)
    : round(number),
      games(summary.board.standings().games()),
      rating(anchored_ratings(summary.board.standings(), summary.run.anchor).front()),
      sprt(*summary.run.sprt),
      verdict(summary.board.verdict()),
      llr(summary.llr),
      fit(summary.run.fit),
      keys(key_columns(summary.run)) {}

Markup training_cards(std::span<const TrainingTest> tests,
                      const std::optional<AnchoredRating>& gain) {
  constexpr std::size_t kMaxCurves = 6;
  if (tests.empty()) {
    return card("Learning curve", markup("<p>No candidate has been tested yet.</p>"));
  }
  Series incumbent{"the incumbent", {{0, 0}}};
  Series candidates{.name = "each candidate, with its 95% interval", .style = Series::Style::kDots};
  Estimate scale;
  for (const TrainingTest& test : tests) {
    const double before = incumbent.points.back().y;
    const auto round = static_cast<double>(test.round);
    candidates.points.push_back({round, before + test.rating.elo});
    candidates.errors.push_back(test.rating.error);
    candidates.bounds.push_back(test.rating.bound);
    incumbent.points.push_back(
        {round, before + (test.verdict == Sprt::Verdict::kH1 ? test.rating.elo : 0)});
    scale = {0, std::min(scale.low, test.rating.elo - test.rating.error),
             std::max(scale.high, test.rating.elo + test.rating.error)};
  }
  std::vector<MarkupRow> rows;
  std::vector<KeyColumns> keys;
  for (const TrainingTest& test : tests) {
    keys.push_back(test.keys);
    rows.push_back(
        {markup("{}", test.round), rating_cell(test.rating),
         error_bar(test.rating.interval(), scale), markup("{}", test.games),
         markup("{:.2f}", test.llr.back().y),
         markup("{}", test.verdict == Sprt::Verdict::kH1 ? "promoted" : "not promoted")});
  }
  const auto [lower, upper] = tests.back().sprt.llr_bounds();
  Plot curves{"games", "log-likelihood ratio", {}, {{"reject", lower}, {"promote", upper}}};
  for (const TrainingTest& test : tests.last(std::min(tests.size(), kMaxCurves))) {
    curves.series.push_back({fmt::format("round {}", test.round), test.llr});
  }
  Markup cards =
      card("Learning curve", line_chart({"round", "Elo gained", {incumbent, candidates}}),
           "The line sums the Elo gains in the promoted candidates' tests. It overestimates the "
           "total, because an SPRT stops as soon as the candidate is far enough ahead." +
               (gain ? fmt::format(" The unbiased final match gave {} Elo.", gain->text()) : ""));
  cards += loss_card(tests);
  cards += card("SPRT", line_chart(curves),
                "Each curve is the test of a recent round's candidate against the incumbent.");
  return cards += card("Rounds",
                       table({"round", "Elo", "interval", "games", "LLR", "candidate"}, rows,
                             TableLayout::kRecords, keys),
                       "", Width::kFull);
}

}  // namespace ludolab::lab
