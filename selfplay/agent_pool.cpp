#include "ludolab/selfplay/agent_pool.hpp"

#include <algorithm>
#include <utility>

namespace ludolab {

std::vector<Agent*> AgentPool::agents_for(std::span<const int> seated) {
  constexpr std::size_t kMaxIdleEngines = 4;
  std::vector<Entry> earlier = std::exchange(entries_, {});
  for (const int player : seated) {
    const auto kept = std::ranges::find_if(
        earlier, [&](const Entry& entry) { return entry.player == player && entry.agent; });
    entries_.push_back({player, kept == earlier.end() ? nullptr : std::move(kept->agent)});
  }
  for (Entry& idle : earlier) {
    if (idle.agent && players_[idle.player].is_engine &&
        entries_.size() < seated.size() + kMaxIdleEngines) {
      entries_.push_back(std::move(idle));
    }
  }
  earlier.clear();  // frees their memory before the new agents take theirs

  std::vector<Agent*> agents;
  for (Entry& entry : std::span(entries_).first(seated.size())) {
    if (!entry.agent) {
      entry.agent = make_ready_agent(players_[entry.player]);
    }
    agents.push_back(entry.agent.get());
  }
  return agents;
}

}  // namespace ludolab
