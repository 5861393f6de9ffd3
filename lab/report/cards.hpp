#pragma once

#include <span>

#include "ludolab/lab/report/markup.hpp"
#include "ludolab/lab/report/run_summary.hpp"
#include "ludolab/lab/study/profile.hpp"

// The sections of a report. Each is empty if the run has no data for it.

namespace ludolab::lab {

Markup standings_card(const RunSummary& summary);
Markup agents_card(const Registry& registry, const RunRecord& run);
Markup cross_table_card(const RunSummary& summary);
Markup sprt_card(const RunSummary& summary);
/// `subject` is appended to the title, on a page with several runs.
Markup lengths_card(const RunSummary& summary, std::string_view subject = "");
Markup rules_card(const RunSummary& summary);

Markup occupancy_card(const RunSummary& summary, std::string_view subject = "");
/// Players with the same weights are shown once.
Markup weights_card(const RunSummary& summary, std::span<const PlayerRecord> players);

/// The SPRT of one training round's candidate against the incumbent.
struct TrainingTest {
  TrainingTest(int number, const RunSummary& summary);

  int round;
  std::int64_t games;
  Rating rating;
  Sprt sprt;
  Sprt::Verdict verdict;
  std::vector<Spot> llr;
  std::optional<FitSummary> fit;
};

/// `gain` is the Elo gain in the latest final match, if there was one.
Markup training_cards(std::span<const TrainingTest> tests, const std::optional<Rating>& gain);
Markup study_cards(std::span<const Profile> profiles);

}  // namespace ludolab::lab
