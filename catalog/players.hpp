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
struct TrialResults;
}  // namespace engines

/// A kind of agent as users see it, with all of the options that it takes.
struct AgentKind {
  std::string name;
  std::string summary;
  std::vector<Option> options;
};

/// Settings that a command applies on top of its agents' specs.
struct PlayerSetup {
  std::optional<std::string> tc;  ///< the time control for agents without their own
  std::filesystem::path folder;   ///< where relative paths start, if not in the working folder
  std::shared_ptr<engines::DialogueLog> dialogue_log;
  const Weights* weights = nullptr;  ///< if set, replaces the weights that the spec names
  /// Accepts options that have no effect. This is for specs that the user did not write.
  bool lenient = false;
  /// If set, only these options are refused for having no effect, since the user wrote no others.
  std::optional<std::vector<std::string>> written_options;
  /// If set, an engine's trials are run only once for all the players that share this.
  std::shared_ptr<engines::TrialResults> engine_trials;
};

inline constexpr std::string_view kHuman = "human";
/// The kind of agent that the Python module adds to its registry.
inline constexpr std::string_view kPythonAgent = "python";
AgentKind human_kind();

/// Lists `auto`, `human`, the registry's searches, and the protocols for external engines.
std::vector<AgentKind> agent_kinds(const Registry& registry);

/// Resolves an agent's spec for a game, and reads its weights or checks that its engine starts.
/// Throws an InputError that names what is wrong.
Player make_player(const Registry& registry, const LoadedGame& game, std::string_view spec,
                   PlayerSetup setup = {}, const std::optional<std::string>& name = {});

/// Makes a player with weights that are in no file. Its spec calls them `log:HASH`, since the log
/// keeps them. It is lenient, so check a user's spec with `make_player` first.
Player make_player_with(const Registry& registry, const LoadedGame& game, std::string_view spec,
                        const Weights& weights, const std::string& name);

/// Makes the player that a log or a message describes. The weights come from the record, unless
/// they name a file and `setup.folder` says where that is.
Player remake_player(const Registry& registry, const LoadedGame& game, const PlayerRecord& record,
                     PlayerSetup setup = {});

/// Returns a player's spec without its name and the options that have their defaults. That leaves
/// its limit, the game's presets and its weights.
std::string played_as(const Registry& registry, const PlayerRecord& player);

/// Whether the spec names an external engine.
bool is_engine_spec(const Registry& registry, std::string_view spec);

/// Whether the spec sets this option explicitly.
bool sets_option(std::string_view spec, std::string_view option);

/// Makes a player for each spec, and numbers those with equal names.
std::vector<Player> make_players(const Registry& registry, const LoadedGame& game,
                                 std::span<const std::string> specs, const PlayerSetup& setup = {});

}  // namespace ludolab
