#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ludolab/catalog/registry.hpp"
#include "ludolab/lab/study/anchored_rating.hpp"
#include "ludolab/lab/study/estimate.hpp"
#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/stats/ratings.hpp"

namespace ludolab::lab {

/// The results of a stronger search, the rival, against the study's agent.
struct Skill {
  std::int64_t run = 0;
  std::int64_t games = 0;
  std::string rival;
  std::string rival_spec;  ///< with its effective options
  Estimate score;
  Estimate draw_rate;
  Rating rating;
  std::vector<Estimate> seat_scores;  ///< the rival's score in each seat; empty with over two seats
  Bound bound = Bound::kNone;         ///< of `rating`
};

/// The statistics of one variant, from an agent's self-play.
struct Profile {
  std::string game;
  std::string label;  ///< the options that differ within the study or, if none do, the game
  std::string agent;
  std::string spec;     ///< the agent's spec with its effective options
  std::string weights;  ///< empty for an agent without weights
  std::int64_t run = 0;
  std::int64_t games = 0;
  std::int64_t distinct_games = 0;
  double independent_games = 0;  ///< the effective sample size, which forced repeats reduce
  std::vector<Estimate> seat_scores;
  /// By seat: 1 or -1 if its score is significantly above or below a fair share, and otherwise 0.
  std::vector<int> seat_biases;
  Estimate draw_rate;
  std::map<std::string, Estimate> endings;
  Estimate length;
  Estimate branching;
  Estimate lead_changes;
  std::optional<Estimate> decided_at;  ///< if two games or more were won
  std::optional<Estimate> coverage;    ///< if the game has a picture
  std::optional<Skill> skill;
  std::string caveat;  ///< how the study's agents differ between its variants, if they do
};

/// Makes `default` mean the same weights in all variants: a network if they share one, or
/// else linear weights that they share, or else the untuned ones. Otherwise a difference between
/// evaluators would look like one between rules.
void use_like_weights(std::span<LoadedGame> variants);

/// Profiles each variant of a study from its self-play run and, if one follows, its rival's match.
/// Runs of fewer than two games are left out.
std::vector<Profile> profiles_of(const Registry& registry, LogReader& log,
                                 std::span<const LoggedRun> runs);

}  // namespace ludolab::lab
