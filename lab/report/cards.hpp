#pragma once

#include <span>

#include "ludolab/lab/report/digest.hpp"
#include "ludolab/lab/report/markup.hpp"
#include "ludolab/lab/study/profile.hpp"

// The sections of a report. Each is empty where a run has nothing for it.

namespace ludolab::lab {

Markup standings_card(const Digest& digest);
Markup agents_card(const Registry& registry, const RunRecord& run);
Markup cross_table_card(const Digest& digest);
Markup sprt_card(const Digest& digest);
/// `subject` goes into the titles, if a page has several runs.
Markup lengths_card(const Digest& digest, std::string_view subject = "");
Markup rules_card(const Digest& digest);

Markup occupancy_card(const Digest& digest, std::string_view subject = "");
/// Players with the same weights are shown once.
Markup weights_card(const Digest& digest, std::span<const PlayerRecord> players);

/// One round's test of its candidate.
struct TrainingTest {
  TrainingTest(int number, const Digest& digest);

  int round;
  std::int64_t games;
  Rating rating;
  Sprt sprt;
  Sprt::Verdict verdict;
  std::vector<Spot> llr;
};

/// `gain` is from the last final match, if there was one.
Markup training_cards(std::span<const TrainingTest> tests, const std::optional<Rating>& gain);
Markup study_cards(std::span<const Profile> profiles);

}  // namespace ludolab::lab
