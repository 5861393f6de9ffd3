#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/catalog/registry.hpp"
#include "ludolab/selfplay/agent.hpp"

namespace ludolab {

/// A kind of agent as users see it, with all of the options that it takes.
struct AgentKind {
  std::string name;
  std::string summary;
  std::vector<Option> options;
};

/// `auto`, and then the registry's searches.
std::vector<AgentKind> agent_kinds(const Registry& registry);

/// Resolves an agent's spec for a game, and reads its weights.
/// Throws an InputError that names what is wrong.
Player make_player(const Registry& registry, const LoadedGame& game, std::string_view spec);

/// The same for several; equal names are numbered.
std::vector<Player> make_players(const Registry& registry, const LoadedGame& game,
                                 std::span<const std::string> specs);

}  // namespace ludolab
