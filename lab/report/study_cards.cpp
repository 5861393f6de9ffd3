#include <algorithm>
#include <cmath>
#include <iterator>

#include "ludolab/lab/report/cards.hpp"
#include "ludolab/lab/report/charts.hpp"
#include "ludolab/lab/study/findings.hpp"
#include "ludolab/lab/study/tables.hpp"

namespace ludolab::lab {
namespace {

Markup findings_list(std::string_view title, const std::vector<std::string>& findings) {
  Markup items;
  for (const std::string& finding : findings) {
    items += markup("<li>{}</li>", finding);
  }
  return findings.empty() ? Markup() : markup("<h3>{}</h3><ul>{}</ul>\n", title, items);
}

KeyColumns keys_of_run(std::span<const LoggedRun> runs, std::int64_t id) {
  return key_columns(*std::ranges::find(runs, id, &LoggedRun::id));
}

TableCell table_cell(const StudyCell& cell) {
  TableCell made = markup("{}", cell.text);
  if (const std::optional<Estimate>& estimate = cell.estimate) {
    made.numbers = {{"", estimate->value}};
    if (std::isfinite(estimate->high)) {
      made.numbers.insert(made.numbers.end(), {{"_low", estimate->low}, {"_high", estimate->high}});
    }
  }
  if (cell.bound) {
    made.numbers.push_back(bound_column(*cell.bound));
  }
  return made;
}

Markup study_table_card(const StudyTable& study_table, std::span<const LoggedRun> runs) {
  std::vector<MarkupRow> rows;
  std::vector<KeyColumns> keys;
  bool has_a_bound = false;
  for (const StudyRow& row : study_table.rows) {
    for (const StudyCell& cell : row.cells) {
      has_a_bound = has_a_bound || cell.bound.value_or(Bound::kNone) != Bound::kNone;
    }
    std::ranges::transform(row.cells, std::back_inserter(rows.emplace_back()), table_cell);
    rows.back().front().is_saved = false;
    keys.push_back(keys_of_run(runs, row.run));
  }
  const TableLayout layout = study_table.has_figures ? TableLayout::kRecords : TableLayout::kText;
  return card(study_table.title, table(study_table.header, rows, layout, keys),
              has_a_bound ? kBoundsNote : "", Width::kFull);
}

Markup fairness_card(std::span<const Profile> profiles, std::span<const LoggedRun> runs) {
  std::vector<MarkupRow> rows;
  std::vector<KeyColumns> keys;
  for (const Profile& profile : profiles) {
    const std::size_t seats = profile.seat_scores.size();
    // With two seats, the second seat's score follows from the first's.
    for (std::size_t seat = 0; seat < (seats == 2 ? 1 : seats); ++seat) {
      rows.push_back(
          {markup("{}", profile.label), markup("{}", seat),
           table_cell({share_text(profile.seat_scores[seat]), profile.seat_scores[seat]}),
           error_bar(profile.seat_scores[seat], {1 / static_cast<double>(seats), 0, 1})});
      rows.back().front().is_saved = false;
      keys.push_back(keys_of_run(runs, profile.run));
    }
  }
  return rows.empty() ? Markup()
                      : card("Fairness",
                             table({"variant", "seat", "score", "from 0 to 100%"}, rows,
                                   TableLayout::kRecords, keys),
                             "The dashed line is a fair share.", Width::kFull);
}

}  // namespace

Markup study_cards(std::span<const Profile> profiles, std::span<const LoggedRun> runs) {
  Markup findings = findings_list("Across the variants", comparisons(profiles));
  for (const Profile& profile : profiles) {
    findings += findings_list(profile.label, findings_on(profile));
  }
  Markup cards = card(
      "Findings", markup("<p>{}</p><div class='findings'>{}</div>", method_of(profiles), findings),
      "", Width::kFull);
  cards += fairness_card(profiles, runs);
  for (const StudyTable& study_table : study_tables(profiles)) {
    cards += study_table_card(study_table, runs);
  }
  return cards;
}

}  // namespace ludolab::lab
