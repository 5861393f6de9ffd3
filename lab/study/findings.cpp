#include "ludolab/lab/study/findings.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/format.h>

#include "ludolab/core/spec.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

std::string fairness_finding(const Profile& profile) {
  const double fair = 100.0 / static_cast<double>(profile.seat_scores.size());
  std::vector<std::string> leanings;
  Estimate range = {0, 1, 0};
  for (std::size_t seat = 0; seat < profile.seat_scores.size(); ++seat) {
    const Estimate& score = profile.seat_scores[seat];
    range = {0, std::min(range.low, score.low), std::max(range.high, score.high)};
    if (const int leaning = profile.leanings[seat];
        leaning > 0 || (leaning < 0 && profile.leanings.size() > 2)) {
      leanings.push_back(fmt::format("seat {} is {}, with {}", seat,
                                     leaning > 0 ? "favoured" : "at a disadvantage",
                                     share_text(score)));
    }
  }
  if (leanings.empty()) {
    return fmt::format(
        "No seat is shown to be favoured: a fair share is {:.0f}%, and each seat's lies between "
        "{:.0f}% and {:.0f}%.",
        fair, 100 * range.low, 100 * range.high);
  }
  return fmt::format("It is not fair: {}. A fair share is {:.0f}%.", fmt::join(leanings, "; "),
                     fair);
}

std::string length_finding(const Profile& profile) {
  const double draws = profile.draw_rate.value;
  return fmt::format(
      "A game takes about {:.0f} plies, with {:.0f} moves to choose from, and {}.",
      profile.length.value, profile.branching.value,
      draws == 0
          ? "none was drawn"
          : fmt::format("{}{} are drawn", profile.draw_rate.low > 0.2 ? "draws are common: " : "",
                        share_text(profile.draw_rate)));
}

std::string lead_finding(const Profile& profile) {
  const Estimate& decided = *profile.decided_at;
  std::string_view verdict = "When games are decided is unclear";
  if (decided.high < 0.4) {
    verdict = "Games are decided early";
  } else if (decided.low > 0.6) {
    verdict = "Games stay open until late";
  } else if (decided.low > 0.25 && decided.high < 0.75) {
    verdict = "Games are decided near their middle";
  }
  return fmt::format(
      "{}: the lead changes {:.1f} times, and the winner has it for good after {} of the plies.",
      verdict, profile.lead_changes.value, share_text(decided));
}

std::string skill_finding(const Skill& skill) {
  const std::string score = share_text(skill.score);
  if (skill.score.low > 0.5) {
    return fmt::format("Skill counts{}: the rival scores {}.",
                       skill.score.low > 0.7 ? " for much" : "", score);
  }
  if (skill.score.high < 0.5) {
    return fmt::format("The rival does worse than the agent: it scores {}.", score);
  }
  return fmt::format(
      "The rival is not shown to be stronger: it scores {}. Luck, draws or too few games can hide "
      "a "
      "gain.",
      score);
}

struct Measure {
  std::string_view subject;
  std::string_view most;
  std::string_view least;
  std::string (*text)(const Estimate&);
  std::function<std::optional<Estimate>(const Profile&)> of;
};

/// By how much 95% intervals must grow, so that among this many equal variants the two extremes'
/// are apart one time in twenty at most: Bonferroni's correction for all their pairs.
double widening_for(std::size_t variants) {
  const auto pairs = static_cast<double>(variants * (variants - 1)) / 2;
  double factor = 1;
  // Two intervals are apart when the difference passes √2 times their z, in its own deviations.
  while (pairs * std::erfc(factor * kZ95) > 0.05) {
    factor += 0.01;
  }
  return factor;
}

/// Nothing unless the two extremes' intervals are apart.
std::string contrast(std::span<const Profile> profiles, const Measure& measure) {
  if (!std::ranges::all_of(
          profiles, [&](const Profile& profile) { return measure.of(profile).has_value(); })) {
    return "";
  }
  const auto [least, most] = std::ranges::minmax_element(
      profiles, {}, [&](const Profile& profile) { return measure.of(profile)->value; });
  const Estimate low = *measure.of(*least);
  const Estimate high = *measure.of(*most);
  if (std::isinf(high.high) ||
      widening_for(profiles.size()) * (low.high - low.value + high.value - high.low) >=
          high.value - low.value) {
    return "";
  }
  return fmt::format("{} {} with {}, at {}, and {} with {}, at {}.", measure.subject, measure.most,
                     most->label, measure.text(*measure.of(*most)), measure.least, least->label,
                     measure.text(*measure.of(*least)));
}

}  // namespace

std::vector<std::string> findings_on(const Profile& profile) {
  std::vector<std::string> findings = {fairness_finding(profile), length_finding(profile)};
  if (profile.decided_at) {
    findings.push_back(lead_finding(profile));
  }
  if (profile.skill) {
    findings.push_back(skill_finding(*profile.skill));
  }
  if (profile.independent_games < 0.8 * static_cast<double>(profile.games)) {
    findings.push_back(fmt::format(
        "Only {} of the {} games differ, so the intervals are wide; try more --opening-plies.",
        profile.distinct_games, profile.games));
  }
  return findings;
}

std::vector<std::string> comparisons(std::span<const Profile> profiles) {
  if (profiles.size() < 2) {
    return {};
  }
  const auto first_seat = [&](const Profile& profile) {
    return profile.seat_scores.size() == profiles.front().seat_scores.size()
               ? std::optional(profile.seat_scores.front())
               : std::nullopt;
  };
  const std::vector<Measure> measures = {
      {"Seat 0 scores", "most", "least", share_text, first_seat},
      {"Draws are", "commonest", "rarest", share_text, &Profile::draw_rate},
      {"Games have", "most plies", "fewest", amount_text, &Profile::length},
      {"The choice of moves is", "widest", "narrowest", amount_text, &Profile::branching},
      {"The lead changes", "most", "least", amount_text, &Profile::lead_changes},
      {"Games are decided", "latest", "earliest", share_text, &Profile::decided_at},
      {"The rival scores", "most", "least", share_text, [](const Profile& profile) {
         return profile.skill ? std::optional(profile.skill->score) : std::nullopt;
       }}};
  std::vector<std::string> findings;
  for (const Measure& measure : measures) {
    if (const std::string finding = contrast(profiles, measure); !finding.empty()) {
      findings.push_back(finding);
    }
  }
  if (findings.empty()) {
    findings.emplace_back(
        "These games show no difference between the variants; more --games could.");
  }
  return findings;
}

std::string method_of(std::span<const Profile> profiles) {
  if (profiles.empty()) {
    return "The study has no games yet.";
  }
  const Profile& first = profiles.front();
  return fmt::format(
      "In {}, {} plays every seat{}. Brackets hold 95% confidence intervals. The lead is as the "
      "agent's own scores have it.",
      profiles.size() == 1 ? first.game : Spec::parse(first.game).name, first.agent,
      first.skill ? ", and its rival is " + first.skill->rival : "");
}

}  // namespace ludolab::lab
