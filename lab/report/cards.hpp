#pragma once

#include <span>

#include "ludolab/lab/report/html_table.hpp"
#include "ludolab/lab/report/markup.hpp"
#include "ludolab/lab/report/run_summary.hpp"
#include "ludolab/lab/study/profile.hpp"
#include "ludolab/selfplay/log/job_runs.hpp"

// The sections of a report. Each is empty if the run has no data for it.

namespace ludolab::lab {

// `runs` are one run, or a tournament's variants. `subject` is appended to the title, on a page
// with several runs.

Markup standings_card(std::span<const ScoredRun> runs);
/// The sentences, each after a space, that a reader of these runs' ratings must know.
std::string rating_caveats(std::span<const ScoredRun> runs);
/// The charts of Elo and of nodes against each swept or varied option.
Markup sweep_cards(std::span<const ScoredRun> runs);
Markup agents_card(const Registry& registry, std::span<const LoggedRun> runs);
Markup cross_table_card(const RunSummary& summary, std::string_view subject = "");
Markup sprt_card(const RunSummary& summary, std::string_view subject = "");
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
  KeyColumns keys;
};

/// `gain` is the Elo gain in the latest final match, if there was one.
Markup training_cards(std::span<const TrainingTest> tests, const std::optional<Rating>& gain);
/// `runs` are those that the profiles were made from.
Markup study_cards(std::span<const Profile> profiles, std::span<const LoggedRun> runs);

}  // namespace ludolab::lab
