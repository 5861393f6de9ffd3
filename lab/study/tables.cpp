#include "ludolab/lab/study/tables.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

namespace ludolab::lab {
namespace {

StudyCell share_cell(const std::optional<Estimate>& share) {
  return {share ? share_text(*share) : "", share};
}

StudyCell mean_cell(const Estimate& mean) { return {mean_text(mean), mean}; }

StudyCell seat_cell(const std::vector<Estimate>& scores, std::size_t seat) {
  return seat < scores.size() ? share_cell(scores[seat]) : StudyCell();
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
    std::vector<StudyCell> row = {{profile.label}, {std::to_string(profile.games)}};
    for (std::size_t seat = 0; seat < seats; ++seat) {
      row.push_back(seat_cell(profile.seat_scores, seat));
    }
    row.push_back(share_cell(profile.draw_rate));
    result.rows.push_back({profile.run, row});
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
    std::vector<StudyCell> row = {{profile.label}};
    for (const std::string& reason : reasons) {
      row.push_back(profile.endings.contains(reason)
                        ? share_cell(profile.endings.at(reason))
                        : StudyCell{"never", Estimate{0, 0, HUGE_VAL}});
    }
    result.rows.push_back({profile.run, row});
  }
  return result;
}

StudyTable play_table(std::span<const Profile> profiles) {
  StudyTable result{
      "Game statistics",
      {"variant", "plies", "branching", "lead changes", "decided after", "board used"}};
  for (const Profile& profile : profiles) {
    result.rows.push_back({profile.run,
                           {{profile.label},
                            mean_cell(profile.length),
                            mean_cell(profile.branching),
                            mean_cell(profile.lead_changes),
                            share_cell(profile.decided_at),
                            share_cell(profile.coverage)}});
  }
  return result;
}

StudyTable agents_table(std::span<const Profile> profiles) {
  StudyTable result{.title = "The agents, as they played",
                    .header = {"variant", "role", "agent"},
                    .has_figures = false};
  for (const Profile& profile : profiles) {
    result.rows.push_back({profile.run, {{profile.label}, {"agent"}, {profile.spec}}});
    if (profile.skill) {
      result.rows.push_back(
          {profile.skill->run, {{profile.label}, {"rival"}, {profile.skill->rival_spec}}});
    }
  }
  return result;
}

StudyTable skill_table(std::span<const Profile> profiles) {
  StudyTable result{"Skill against luck: the rival's results against the agent",
                    {"variant", "games", "its score", "draws", "Elo"}};
  for (const Profile& profile : profiles) {
    if (const std::optional<Skill>& skill = profile.skill) {
      const AnchoredRating rating{skill->rating, skill->bound};
      std::vector<StudyCell> row = {{profile.label},
                                    {std::to_string(skill->games)},
                                    share_cell(skill->score),
                                    share_cell(skill->draw_rate),
                                    {rating.text(), rating.interval(), rating.bound}};
      for (const Estimate& score : skill->seat_scores) {
        row.push_back(share_cell(score));
      }
      result.rows.push_back({skill->run, row});
      if (result.header.size() < row.size()) {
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
