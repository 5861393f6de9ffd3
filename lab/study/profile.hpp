#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ludolab/catalog/registry.hpp"
#include "ludolab/lab/study/estimate.hpp"
#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/stats/ratings.hpp"

namespace ludolab::lab {

/// How a deeper search fares against the study's agent.
struct Skill {
  std::int64_t run = 0;
  std::int64_t games = 0;
  std::string rival;
  std::string rival_spec;  ///< as it played
  Estimate score;
  Estimate draw_rate;
  Rating rating;
  std::vector<Estimate> seat_scores;  ///< the rival's in each of two seats; none with more
};

/// What a variant is like, from an agent's games against itself.
struct Profile {
  std::string game;
  std::string label;  ///< the options that set it apart in its study or, if it is alone, the game
  std::string agent;
  std::string spec;     ///< of the agent, as it played
  std::string weights;  ///< empty if it has none
  std::int64_t run = 0;
  std::int64_t games = 0;
  std::int64_t distinct_games = 0;
  double independent_games = 0;  ///< the effective number, which forced repeats lessen
  std::vector<Estimate> seat_scores;
  /// By seat, 1 or -1 if its score is shown to be above or below a fair share, and else 0.
  std::vector<int> leanings;
  Estimate draw_rate;
  std::map<std::string, Estimate> endings;
  Estimate length;
  Estimate branching;
  Estimate lead_changes;
  std::optional<Estimate> decided_at;  ///< if two games or more were won
  std::optional<Estimate> coverage;    ///< if the game has a picture
  std::optional<Skill> skill;
};

/// Makes `default` the same weights in all the variants: untuned, unless they agree already. Else a
/// difference between evaluators would show as one between rules.
void use_like_weights(std::span<LoadedGame> variants);

/// A study's runs are each variant's self-play, and perhaps its rival's match. A run of fewer than
/// two games is left out.
std::vector<Profile> profiles_of(const Registry& registry, LogReader& log,
                                 std::span<const LoggedRun> runs);

}  // namespace ludolab::lab
