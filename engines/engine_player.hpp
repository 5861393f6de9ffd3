#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ludolab/core/spec.hpp"
#include "ludolab/engines/conventions.hpp"
#include "ludolab/engines/dialogue_log.hpp"
#include "ludolab/engines/launch.hpp"
#include "ludolab/selfplay/agent.hpp"

namespace ludolab::engines {

/// Another program that plays one game by one protocol.
struct Engine {
  Protocol protocol{};
  Launch launch;
  std::vector<Spec::Setting> options;
  std::optional<Seconds> timeout;  ///< for any answer
  GameBinding game;
  std::shared_ptr<DialogueLog> log;  ///< may be null
};

/// Tries the engine out, and completes `player`, which has its name and limits. Throws an
/// InputError if it doesn't start, lacks an option or, when `strict`, cannot keep to a limit.
void attach_engine(Engine engine, Player& player, bool strict);

}  // namespace ludolab::engines
