#pragma once

#include <cstddef>
#include <string>

#include "ludolab/catalog/registry.hpp"
#include "ludolab/core/game_record.hpp"
#include "ludolab/selfplay/log/run_record.hpp"

namespace ludolab {

/// Writes the `analyse` commands that repeat the searches of a logged run.
class Reproduction {
 public:
  /// `substitute` is the spec that stands in for an agent that `analyse` cannot run, such as an
  /// imported player. The registry and the run must outlive this object.
  Reproduction(const Registry& registry, const LoggedRun& run, std::string substitute);

  [[nodiscard]] std::string command(const GameRecord& game, std::size_t ply) const;

 private:
  [[nodiscard]] std::string agent_for(const PlayerRecord& player, const PlyRecord& search) const;

  const Registry& registry_;
  const LoggedRun& run_;
  std::string game_;
  std::string substitute_;
};

}  // namespace ludolab
