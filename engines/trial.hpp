#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ludolab/core/line.hpp"
#include "ludolab/engines/session.hpp"

// Trial moves, before the first game, show what an engine's handshake does not.

namespace ludolab::engines {

/// The time that a trial may overrun its limits. It is generous, so that load refuses no engine.
inline constexpr Seconds kTrialMargin{3};
inline constexpr int kTrialDepth = 2;

struct Trial {
  std::string_view fault;  ///< the reason for a forfeit, or empty if the engine moved
  std::string details;     ///< of the fault
  std::optional<double> score;
  int depth = 0;
  std::uint64_t nodes = 0;
  Seconds time{};

  [[nodiscard]] bool passed() const { return fault.empty(); }
};

/// Asks for a move at the end of `line`, as in a new game. After a fault the engine is restarted.
Trial run_trial(Session& session, const Line& line, const Limits& limits,
                Seconds wait = kTrialMargin);

/// Returns limits that end a search quickly, even if the engine ignores one of them.
Limits quick_limits(const Capabilities& capabilities);

}  // namespace ludolab::engines
