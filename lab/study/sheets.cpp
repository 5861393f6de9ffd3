#include "ludolab/lab/study/sheets.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

namespace ludolab::lab {
namespace {

std::string share_if_any(const std::optional<Estimate>& share) {
  return share ? share_text(*share) : "";
}

std::string seat_cell(const std::vector<Estimate>& scores, std::size_t seat) {
  return seat < scores.size() ? share_text(scores[seat]) : "";
}

Sheet results_sheet(std::span<const Profile> profiles) {
  std::size_t seats = 0;
  for (const Profile& profile : profiles) {
    seats = std::max(seats, profile.seat_scores.size());
  }
  Sheet sheet{"Each seat's score", {"variant", "games"}};
  for (std::size_t seat = 0; seat < seats; ++seat) {
    sheet.header.push_back(fmt::format("seat {}", seat));
  }
  sheet.header.emplace_back("draws");
  for (const Profile& profile : profiles) {
    std::vector<std::string> row = {profile.label, fmt::to_string(profile.games)};
    for (std::size_t seat = 0; seat < seats; ++seat) {
      row.push_back(seat_cell(profile.seat_scores, seat));
    }
    row.push_back(share_text(profile.draw_rate));
    sheet.rows.push_back(row);
  }
  return sheet;
}

Sheet endings_sheet(std::span<const Profile> profiles) {
  std::set<std::string> reasons;
  for (const Profile& profile : profiles) {
    for (const auto& [reason, share] : profile.endings) {
      reasons.insert(reason);
    }
  }
  Sheet sheet{"How games end", {"variant"}};
  sheet.header.insert(sheet.header.end(), reasons.begin(), reasons.end());
  for (const Profile& profile : profiles) {
    std::vector<std::string> row = {profile.label};
    for (const std::string& reason : reasons) {
      row.push_back(profile.endings.contains(reason) ? share_text(profile.endings.at(reason))
                                                     : "never");
    }
    sheet.rows.push_back(row);
  }
  return sheet;
}

Sheet play_sheet(std::span<const Profile> profiles) {
  Sheet sheet{"The course of a game",
              {"variant", "plies", "branching", "lead changes", "decided after", "board used"}};
  for (const Profile& profile : profiles) {
    sheet.rows.push_back({profile.label, amount_text(profile.length),
                          amount_text(profile.branching), amount_text(profile.lead_changes),
                          share_if_any(profile.decided_at), share_if_any(profile.coverage)});
  }
  return sheet;
}

Sheet agents_sheet(std::span<const Profile> profiles) {
  Sheet sheet{.title = "The agents, as they played",
              .header = {"variant", "role", "agent"},
              .has_figures = false};
  for (const Profile& profile : profiles) {
    sheet.rows.push_back({profile.label, "agent", profile.spec});
    if (profile.skill) {
      sheet.rows.push_back({"", "rival", profile.skill->rival_spec});
    }
  }
  return sheet;
}

Sheet skill_sheet(std::span<const Profile> profiles) {
  Sheet sheet{"Skill against luck: what the rival gains",
              {"variant", "games", "its score", "draws", "Elo"}};
  for (const Profile& profile : profiles) {
    if (const std::optional<Skill>& skill = profile.skill) {
      sheet.rows.push_back(
          {profile.label, fmt::to_string(skill->games), share_text(skill->score),
           share_text(skill->draw_rate),
           fmt::format("{:+.0f} ±{:.0f}", skill->rating.elo, skill->rating.error)});
      for (std::size_t seat = 0; seat < skill->seat_scores.size(); ++seat) {
        sheet.rows.back().push_back(seat_cell(skill->seat_scores, seat));
      }
      if (sheet.header.size() < sheet.rows.back().size()) {
        sheet.header.insert(sheet.header.end(), {"as seat 0", "as seat 1"});
      }
    }
  }
  return sheet;
}

}  // namespace

std::vector<Sheet> study_sheets(std::span<const Profile> profiles) {
  std::vector<Sheet> sheets = {results_sheet(profiles), endings_sheet(profiles),
                               play_sheet(profiles), skill_sheet(profiles), agents_sheet(profiles)};
  std::erase_if(sheets, [](const Sheet& sheet) { return sheet.rows.empty(); });
  return sheets;
}

}  // namespace ludolab::lab
