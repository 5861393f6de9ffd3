#include "ludolab/lab/study/tables.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

namespace ludolab::lab {
namespace {

std::string share_if_any(const std::optional<Estimate>& share) {
  return share ? share_text(*share) : "";
}

std::string seat_cell(const std::vector<Estimate>& scores, std::size_t seat) {
  return seat < scores.size() ? share_text(scores[seat]) : "";
}

StudyTable results_table(std::span<const Profile> profiles) {
  std::size_t seats = 0;
  for (const Profile& profile : profiles) {
    seats = std::max(seats, profile.seat_scores.size());
  }
  StudyTable result{"Each seat's score", {"variant", "games"}};
  for (std::size_t seat = 0; seat < seats; ++seat) {
    result.header.push_back(fmt::format("seat {}", seat));
  }
  result.header.emplace_back("draws");
  for (const Profile& profile : profiles) {
    std::vector<std::string> row = {profile.label, std::to_string(profile.games)};
    for (std::size_t seat = 0; seat < seats; ++seat) {
      row.push_back(seat_cell(profile.seat_scores, seat));
    }
    row.push_back(share_text(profile.draw_rate));
    result.rows.push_back(row);
  }
  return result;
}

StudyTable endings_table(std::span<const Profile> profiles) {
  std::set<std::string> reasons;
  for (const Profile& profile : profiles) {
    for (const auto& [reason, share] : profile.endings) {
      reasons.insert(reason);
    }
  }
  StudyTable result{"How games end", {"variant"}};
  result.header.insert(result.header.end(), reasons.begin(), reasons.end());
  for (const Profile& profile : profiles) {
    std::vector<std::string> row = {profile.label};
    for (const std::string& reason : reasons) {
      row.push_back(profile.endings.contains(reason) ? share_text(profile.endings.at(reason))
                                                     : "never");
    }
    result.rows.push_back(row);
  }
  return result;
}

StudyTable play_table(std::span<const Profile> profiles) {
  StudyTable result{
      "Game statistics",
      {"variant", "plies", "branching", "lead changes", "decided after", "board used"}};
  for (const Profile& profile : profiles) {
    result.rows.push_back({profile.label, mean_text(profile.length), mean_text(profile.branching),
                           mean_text(profile.lead_changes), share_if_any(profile.decided_at),
                           share_if_any(profile.coverage)});
  }
  return result;
}

StudyTable agents_table(std::span<const Profile> profiles) {
  StudyTable result{.title = "The agents, as they played",
                    .header = {"variant", "role", "agent"},
                    .has_figures = false};
  for (const Profile& profile : profiles) {
    result.rows.push_back({profile.label, "agent", profile.spec});
    if (profile.skill) {
      result.rows.push_back({"", "rival", profile.skill->rival_spec});
    }
  }
  return result;
}

StudyTable skill_table(std::span<const Profile> profiles) {
  StudyTable result{"Skill against luck: the rival's results against the agent",
                    {"variant", "games", "its score", "draws", "Elo"}};
  for (const Profile& profile : profiles) {
    if (const std::optional<Skill>& skill = profile.skill) {
      result.rows.push_back(
          {profile.label, std::to_string(skill->games), share_text(skill->score),
           share_text(skill->draw_rate),
           fmt::format("{:+.0f} ±{:.0f}", skill->rating.elo, skill->rating.error)});
      for (std::size_t seat = 0; seat < skill->seat_scores.size(); ++seat) {
        result.rows.back().push_back(seat_cell(skill->seat_scores, seat));
      }
      if (result.header.size() < result.rows.back().size()) {
        result.header.insert(result.header.end(), {"as seat 0", "as seat 1"});
      }
    }
  }
  return result;
}

}  // namespace

std::vector<StudyTable> study_tables(std::span<const Profile> profiles) {
  std::vector<StudyTable> tables = {results_table(profiles), endings_table(profiles),
                                    play_table(profiles), skill_table(profiles),
                                    agents_table(profiles)};
  std::erase_if(tables, [](const StudyTable& result) { return result.rows.empty(); });
  return tables;
}

}  // namespace ludolab::lab
