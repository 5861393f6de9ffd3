#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ludolab/core/spec.hpp"
#include "ludolab/engines/capabilities.hpp"
#include "ludolab/engines/conventions.hpp"
#include "ludolab/engines/dialogue_log.hpp"
#include "ludolab/engines/launch.hpp"
#include "ludolab/selfplay/agent.hpp"

namespace ludolab::engines {

/// What the trials of an engine have shown.
struct TrialResults {
  std::optional<Capabilities> capabilities;  ///< empty until the trials have been run
  std::vector<std::string> warnings;
};

/// Another program that plays one game by one protocol.
struct Engine {
  Protocol protocol{};
  Launch launch;
  std::vector<Spec::Setting> options;
  std::optional<Seconds> timeout;  ///< for any answer
  GameBinding game;
  std::shared_ptr<DialogueLog> log;  ///< may be null
};

/// Starts the engine, runs its trials unless `results` has them already, and completes `player`,
/// which has its name and limits. Throws an InputError if the engine doesn't start, lacks an option
/// or, when `strict`, cannot keep to a limit.
void attach_engine(Engine engine, Player& player, bool strict, TrialResults& results);

}  // namespace ludolab::engines
