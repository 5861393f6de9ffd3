#include "ludolab/cli/study_output.hpp"

#include <cmath>

#include <fmt/core.h>

#include "ludolab/cli/table.hpp"
#include "ludolab/lab/study/findings.hpp"
#include "ludolab/lab/study/tables.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab::cli {
namespace {

/// Puts estimates' values into an object, and their intervals at the same places under `intervals`.
class Estimates {
 public:
  explicit Estimates(Json object) : object_(std::move(object)) {}

  void put(const Json::json_pointer& place, const std::optional<lab::Estimate>& estimate) {
    object_[place] = estimate ? Json(estimate->value) : Json();
    intervals_[place] = estimate && !std::isinf(estimate->high)
                            ? Json::array({estimate->low, estimate->high})
                            : Json();
  }

  void put(const std::string& key, const std::optional<lab::Estimate>& estimate) {
    put(Json::json_pointer() / key, estimate);
  }

  void put_seats(const std::vector<lab::Estimate>& scores) {
    object_["seat_scores"] = intervals_["seat_scores"] = Json::array();
    for (std::size_t seat = 0; seat < scores.size(); ++seat) {
      put(Json::json_pointer("/seat_scores") / seat, scores[seat]);
    }
  }

  [[nodiscard]] Json json() const {
    Json whole = object_;
    whole["intervals"] = intervals_;
    return whole;
  }

 private:
  Json object_;
  Json intervals_ = Json::object();
};

Json skill_json(const lab::Skill& skill) {
  Estimates all({{"run", skill.run},
                 {"rival", skill.rival},
                 {"spec", skill.rival_spec},
                 {"games", skill.games},
                 {"elo", skill.rating.elo},
                 {"elo_error", skill.rating.error},
                 {"elo_bound", or_null(std::string(lab::bound_name(skill.bound)))}});
  all.put("score", skill.score);
  all.put("draw_rate", skill.draw_rate);
  all.put_seats(skill.seat_scores);
  return all.json();
}

Json profile_json(const lab::Profile& profile) {
  Estimates all({{"game", profile.game},
                 {"run", profile.run},
                 {"agent", profile.agent},
                 {"spec", profile.spec},
                 {"weights", or_null(profile.weights)},
                 {"games", profile.games},
                 {"distinct_games", profile.distinct_games}});
  all.put_seats(profile.seat_scores);
  all.put("draw_rate", profile.draw_rate);
  for (const auto& [reason, share] : profile.endings) {
    all.put(Json::json_pointer("/endings") / reason, share);
  }
  all.put("length", profile.length);
  all.put("branching", profile.branching);
  all.put("lead_changes", profile.lead_changes);
  all.put("decided_at", profile.decided_at);
  all.put("coverage", profile.coverage);
  Json variant = all.json();
  variant["skill"] = profile.skill ? skill_json(*profile.skill) : Json();
  variant["findings"] = lab::findings_on(profile);
  return variant;
}

std::string findings_text(std::string_view title, const std::vector<std::string>& findings) {
  std::string text = findings.empty() ? "" : fmt::format("\n{}\n", title);
  for (const std::string& finding : findings) {
    text += "- " + wrap(finding, kTextWidth - 2, "  ") + '\n';
  }
  return text;
}

}  // namespace

Json study_json(std::span<const lab::Profile> profiles) {
  Json variants = Json::array();
  for (const lab::Profile& profile : profiles) {
    variants.push_back(profile_json(profile));
  }
  return {{"variants", variants},
          {"findings",
           profiles.size() == 1 ? lab::findings_on(profiles.front()) : lab::comparisons(profiles)}};
}

std::string study_text(std::span<const lab::Profile> profiles) {
  std::string text = wrap(lab::method_of(profiles), kTextWidth) + '\n';
  for (const lab::StudyTable& study_table : lab::study_tables(profiles)) {
    Table table(
        '<' + std::string(study_table.header.size() - 1, study_table.has_figures ? '>' : '<'),
        study_table.header);
    for (const lab::StudyRow& row : study_table.rows) {
      Table::Row texts(row.cells.size());
      std::ranges::transform(row.cells, texts.begin(), &lab::StudyCell::text);
      table.add(texts);
    }
    text += fmt::format("\n{}\n{}", study_table.title, table.text());
  }
  for (const lab::Profile& profile : profiles) {
    text += findings_text("Findings on " + profile.label, lab::findings_on(profile));
  }
  return text + findings_text("Findings across the variants", lab::comparisons(profiles));
}

}  // namespace ludolab::cli
