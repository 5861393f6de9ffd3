#include "ludolab/lab/study/findings.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/core.h>

#include "ludolab/core/spec.hpp"
#include "ludolab/util/join.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::lab {
namespace {

std::string fairness_finding(const Profile& profile) {
  const double fair = 100.0 / static_cast<double>(profile.seat_scores.size());
  std::vector<std::string> seat_biases;
  Estimate range = {0, 1, 0};
  for (std::size_t seat = 0; seat < profile.seat_scores.size(); ++seat) {
    const Estimate& score = profile.seat_scores[seat];
    range = {0, std::min(range.low, score.low), std::max(range.high, score.high)};
    if (const int bias = profile.seat_biases[seat];
        bias > 0 || (bias < 0 && profile.seat_biases.size() > 2)) {
      seat_biases.push_back(fmt::format("seat {} is {}, with {}", seat,
                                        bias > 0 ? "favoured" : "at a disadvantage",
                                        share_text(score)));
    }
  }
  if (seat_biases.empty()) {
    return fmt::format(
        "No seat has a significant advantage. A fair share is {:.0f}%, and every seat's confidence "
        "interval lies between "
        "{:.0f}% and {:.0f}%.",
        fair, 100 * range.low, 100 * range.high);
  }
  return fmt::format("The game is not fair: {}. A fair share is {:.0f}%.", join(seat_biases, "; "),
                     fair);
}

std::string length_finding(const Profile& profile) {
  const double draws = profile.draw_rate.value;
  return fmt::format("A game takes about {:.0f} plies, with a branching factor of {:.0f}. {}.",
                     profile.length.value, profile.branching.value,
                     draws == 0
                         ? "No game was drawn"
                         : fmt::format("{}{} of the games are drawn",
                                       profile.draw_rate.low > 0.2 ? "Draws are common: " : "",
                                       share_text(profile.draw_rate)));
}

std::string lead_finding(const Profile& profile) {
  const Estimate& decided = *profile.decided_at;
  std::string_view verdict = "It is unclear when games are decided";
  if (decided.high < 0.4) {
    verdict = "Games are decided early";
  } else if (decided.low > 0.6) {
    verdict = "Games stay open until late";
  } else if (decided.low > 0.25 && decided.high < 0.75) {
    verdict = "Games are decided near their middle";
  }
  return fmt::format(
      "{}. The winner takes a lasting lead {} of the way through, and the lead changes {:.1f} "
      "times in an average game.",
      verdict, share_text(decided), profile.lead_changes.value);
}

std::string skill_finding(const Skill& skill) {
  const std::string score = share_text(skill.score);
  if (skill.score.low > 0.5) {
    return fmt::format("Skill matters{}: the rival scores {}.",
                       skill.score.low > 0.7 ? " a lot" : "", score);
  }
  if (skill.score.high < 0.5) {
    return fmt::format("The rival does worse than the agent: it scores {}.", score);
  }
  return fmt::format(
      "The rival is not significantly stronger: it scores {}. Luck, draws or too few games can "
      "hide a gain.",
      score);
}

struct Metric {
  std::string_view subject;
  std::string_view most;
  std::string_view least;
  std::string (*text)(const Estimate&);
  std::function<std::optional<Estimate>(const Profile&)> of;
};

/// The Bonferroni correction for all pairs of variants: the factor by which 95% intervals must
/// widen, so that equal variants show a difference at most one time in twenty.
double bonferroni_factor(std::size_t variants) {
  const auto pairs = static_cast<double>(variants * (variants - 1)) / 2;
  double factor = 1;
  // Two equal intervals stop overlapping when the difference exceeds √2 * z of its own standard
  // errors.
  while (pairs * std::erfc(factor * kZ95) > 0.05) {
    factor += 0.01;
  }
  return factor;
}

/// Compares the variants with the highest and the lowest value. Returns an empty string if their
/// corrected intervals overlap.
std::string contrast(std::span<const Profile> profiles, const Metric& metric) {
  if (!std::ranges::all_of(
          profiles, [&](const Profile& profile) { return metric.of(profile).has_value(); })) {
    return "";
  }
  const auto [least, most] = std::ranges::minmax_element(
      profiles, {}, [&](const Profile& profile) { return metric.of(profile)->value; });
  const Estimate low = *metric.of(*least);
  const Estimate high = *metric.of(*most);
  if (std::isinf(high.high) ||
      bonferroni_factor(profiles.size()) * (low.high - low.value + high.value - high.low) >=
          high.value - low.value) {
    return "";
  }
  return fmt::format("{} {} with {}, at {}, and {} with {}, at {}.", metric.subject, metric.most,
                     most->label, metric.text(*metric.of(*most)), metric.least, least->label,
                     metric.text(*metric.of(*least)));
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
    findings.push_back(
        fmt::format("Only {} of the {} games are distinct, so the confidence intervals are wide; "
                    "try more --opening-plies.",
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
  const std::vector<Metric> metrics = {
      {"Seat 0 scores", "most", "least", share_text, first_seat},
      {"Draws are", "commonest", "rarest", share_text, &Profile::draw_rate},
      {"Games are", "longest", "shortest", mean_text, &Profile::length},
      {"The branching factor is", "highest", "lowest", mean_text, &Profile::branching},
      {"The lead changes", "most", "least", mean_text, &Profile::lead_changes},
      {"Games are decided", "latest", "earliest", share_text, &Profile::decided_at},
      {"The rival scores", "most", "least", share_text, [](const Profile& profile) {
         return profile.skill ? std::optional(profile.skill->score) : std::nullopt;
       }}};
  std::vector<std::string> findings;
  for (const Metric& metric : metrics) {
    if (const std::string finding = contrast(profiles, metric); !finding.empty()) {
      findings.push_back(finding);
    }
  }
  if (findings.empty()) {
    findings.emplace_back(
        "The variants show no significant difference. More --games might reveal one.");
  }
  if (!profiles.front().caveat.empty()) {
    findings.push_back(profiles.front().caveat);
  }
  return findings;
}

std::string method_of(std::span<const Profile> profiles) {
  if (profiles.empty()) {
    return "The study has no games yet.";
  }
  const Profile& first = profiles.front();
  return fmt::format(
      "In {}, {} plays every seat{}. Brackets hold 95% confidence intervals. The agent's own "
      "scores say which seat leads.",
      profiles.size() == 1 ? first.game : Spec::parse(first.game).name, first.agent,
      first.skill ? ", and its rival is " + first.skill->rival : "");
}

}  // namespace ludolab::lab
