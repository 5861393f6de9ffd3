#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/catalog/registry.hpp"
#include "ludolab/selfplay/agent.hpp"

namespace ludolab {

namespace engines {
class DialogueLog;
}

/// A kind of agent as users see it, with all of the options that it takes.
struct AgentKind {
  std::string name;
  std::string summary;
  std::vector<Option> options;
};

/// What a command adds to its agents' specs.
struct PlayerSetup {
  std::optional<std::string> tc;  ///< for agents without one of their own
  std::filesystem::path folder;   ///< that relative paths start from, if not the working one
  std::shared_ptr<engines::DialogueLog> dialogue_log;
  const Weights* weights = nullptr;  ///< in place of those that the spec names
};

inline constexpr std::string_view kHuman = "human";
AgentKind human_kind();

/// `auto`, `human`, the registry's searches, and the protocols for other engines.
std::vector<AgentKind> agent_kinds(const Registry& registry);

/// Resolves an agent's spec for a game, and reads its weights or tries its engine.
/// Throws an InputError that names what is wrong.
Player make_player(const Registry& registry, const LoadedGame& game, std::string_view spec,
                   const PlayerSetup& setup = {}, const std::optional<std::string>& name = {});

/// The same with weights that are in no file. The spec calls them `log:HASH`, since the log keeps
/// them.
Player make_player_with(const Registry& registry, const LoadedGame& game, std::string_view spec,
                        const Weights& weights, const std::string& name);

/// The same for several; equal names are numbered.
std::vector<Player> make_players(const Registry& registry, const LoadedGame& game,
                                 std::span<const std::string> specs, const PlayerSetup& setup = {});

}  // namespace ludolab
