#include "ludolab/selfplay/agent_pool.hpp"

#include <algorithm>
#include <utility>

namespace ludolab {

std::span<Agent* const> AgentPool::agents_for(std::span<const int> seated) {
  if (!std::ranges::equal(seated, std::span(entries_).first(seated_.size()), {}, {},
                          &Entry::player)) {
    reseat(seated);
  }
  return seated_;
}

void AgentPool::reseat(std::span<const int> seated) {
  constexpr std::size_t kMaxIdleEngines = 4;
  seated_.clear();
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

  for (Entry& entry : std::span(entries_).first(seated.size())) {
    if (!entry.agent) {
      entry.agent = make_ready_agent(players_[entry.player]);
    }
    seated_.push_back(entry.agent.get());
  }
}

}  // namespace ludolab
