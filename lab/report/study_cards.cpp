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

Markup fairness_card(std::span<const Profile> profiles) {
  std::vector<MarkupRow> rows;
  for (const Profile& profile : profiles) {
    const std::size_t seats = profile.seat_scores.size();
    // With two seats, the second seat's score follows from the first's.
    for (std::size_t seat = 0; seat < (seats == 2 ? 1 : seats); ++seat) {
      rows.push_back(
          {markup("{}", seat == 0 ? profile.label : ""), markup("{}", seat),
           markup("{}", share_text(profile.seat_scores[seat])),
           error_bar(profile.seat_scores[seat], {1 / static_cast<double>(seats), 0, 1})});
    }
  }
  return rows.empty()
             ? Markup()
             : card("Fairness", table({"variant", "seat", "score", "from 0 to 100%"}, rows),
                    "The dashed line is a fair share.", Width::kFull);
}

}  // namespace

Markup study_cards(std::span<const Profile> profiles) {
  Markup findings = findings_list("Across the variants", comparisons(profiles));
  for (const Profile& profile : profiles) {
    findings += findings_list(profile.label, findings_on(profile));
  }
  Markup cards = card(
      "Findings", markup("<p>{}</p><div class='findings'>{}</div>", method_of(profiles), findings),
      "", Width::kFull);
  cards += fairness_card(profiles);
  for (const StudyTable& study_table : study_tables(profiles)) {
    std::vector<MarkupRow> rows;
    rows.reserve(study_table.rows.size());
    for (const std::vector<std::string>& row : study_table.rows) {
      rows.push_back(text_cells(row));
    }
    cards += card(study_table.title,
                  study_table.has_figures ? table(study_table.header, rows)
                                          : text_table(study_table.header, rows),
                  "", Width::kFull);
  }
  return cards;
}

}  // namespace ludolab::lab
