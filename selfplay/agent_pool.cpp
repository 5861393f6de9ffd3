#include "ludolab/selfplay/agent_pool.hpp"

#include <algorithm>
#include <utility>

namespace ludolab {

std::vector<Agent*> AgentPool::agents_for(std::span<const int> seated) {
  constexpr std::size_t kMostIdleEngines = 4;
  std::vector<Member> earlier = std::exchange(members_, {});
  for (const int player : seated) {
    const auto kept = std::ranges::find_if(
        earlier, [&](const Member& member) { return member.player == player && member.agent; });
    members_.push_back({player, kept == earlier.end() ? nullptr : std::move(kept->agent)});
  }
  for (Member& idle : earlier) {
    if (idle.agent && players_[idle.player].is_engine &&
        members_.size() < seated.size() + kMostIdleEngines) {
      members_.push_back(std::move(idle));
    }
  }
  earlier.clear();  // before the new ones take their memory

  std::vector<Agent*> agents;
  for (Member& member : std::span(members_).first(seated.size())) {
    if (!member.agent) {
      member.agent = make_ready_agent(players_[member.player]);
    }
    agents.push_back(member.agent.get());
  }
  return agents;
}

}  // namespace ludolab
