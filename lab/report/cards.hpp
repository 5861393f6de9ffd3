#pragma once

#include <span>

#include "ludolab/lab/report/html_table.hpp"
#include "ludolab/lab/report/markup.hpp"
#include "ludolab/lab/report/run_summary.hpp"
#include "ludolab/lab/study/profile.hpp"
#include "ludolab/selfplay/log/job_runs.hpp"

// The sections of a report. Each is empty if the run has no data for it.

namespace ludolab::lab {

inline constexpr std::string_view kBoundsNote =
    "An Elo with ≥, ≤ or an arrow is only a bound: one side took no points from the other, so the "
    "rating includes a virtual game.";

// `runs` are one run, or a tournament's variants. `subject` is appended to the title, on a page
// with several runs.

Markup standings_card(std::span<const ScoredRun> runs);
/// The sentences, each after a space, that a reader of these runs' ratings must know.
std::string rating_caveats(std::span<const ScoredRun> runs);
/// The charts of Elo and of nodes against each swept or varied option. `left_out` gets a message
/// for each that has too many curves.
Markup sweep_cards(std::span<const ScoredRun> runs, std::vector<std::string>& left_out);
/// A dot plot of the players' ratings.
Markup ratings_card(const ScoredRun& scored);
Markup agents_card(const Registry& registry, std::span<const LoggedRun> runs);
Markup cross_table_card(const RunSummary& summary, std::string_view subject = "");
Markup sprt_card(const RunSummary& summary, std::string_view subject = "");
Markup lengths_card(const RunSummary& summary, std::string_view subject = "");
Markup rules_card(const RunSummary& summary, std::string_view subject = "");

Markup occupancy_card(const RunSummary& summary, std::string_view subject = "");
/// Players with the same weights are shown once.
Markup weights_card(const RunSummary& summary, std::span<const PlayerRecord> players,
                    std::string_view subject = "");

/// The SPRT of one training round's candidate against the incumbent.
struct TrainingTest {
  TrainingTest(int number, const RunSummary& summary);

  int round;
  std::int64_t games;
  AnchoredRating rating;
  Sprt sprt;
  Sprt::Verdict verdict;
  std::vector<Spot> llr;
  std::optional<FitSummary> fit;
  KeyColumns keys;
};

/// `gain` is the Elo gain in the latest final match, if there was one.
Markup training_cards(std::span<const TrainingTest> tests,
                      const std::optional<AnchoredRating>& gain);
/// `runs` are those that the profiles were made from.
Markup study_cards(std::span<const Profile> profiles, std::span<const LoggedRun> runs);

}  // namespace ludolab::lab
