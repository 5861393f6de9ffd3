#pragma once

#include <functional>
#include <memory>
#include <string>

#include "ludolab/core/any_game.hpp"
#include "ludolab/search/search.hpp"

namespace ludolab {

/// Plays one seat of one game at a time, on one thread.
class Agent {
 public:
  virtual ~Agent() = default;

  /// Forgets earlier games, so that a game doesn't depend on which ones its thread played before.
  virtual void reset() = 0;
  virtual Choice<AnyMove> choose(const Turn<AnyGame>& turn) = 0;
};

/// Who takes part in a run, with all that it takes to play them again.
struct PlayerRecord {
  std::string name;
  std::string spec;          ///< with every option
  std::string weights_hash;  ///< empty for an agent without weights
  std::string weights_text;  ///< as a weights file
};

/// Makes as many agents of one kind as there are seats and threads to fill.
struct Player : PlayerRecord {
  Limits limits;
  std::function<std::unique_ptr<Agent>()> make_agent;
};

}  // namespace ludolab
