#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ludolab/cli/live_region.hpp"
#include "ludolab/selfplay/log/scoreboard.hpp"

namespace ludolab::cli {

/// Describes a match that is under way. The run and the board must outlive it.
class MatchStatus {
 public:
  MatchStatus(const RunRecord& run, const Scoreboard& board);

  /// The key figures in one line, or nothing before the first game.
  [[nodiscard]] std::string summary() const;
  /// The standings, the pentanomial counts, the LLR and the forfeits, or what fits of them.
  [[nodiscard]] std::vector<std::string> lines(TerminalSize room) const;

  [[nodiscard]] bool has_sprt() const { return run_.sprt.has_value(); }
  /// The range of the mean number of games that the SPRT still needs, once there is enough evidence
  /// for an estimate.
  [[nodiscard]] std::optional<std::pair<double, double>> games_to_verdict() const;

 private:
  [[nodiscard]] bool has_pairs() const;
  [[nodiscard]] std::string lead_text() const;
  [[nodiscard]] std::string llr_text() const;
  [[nodiscard]] std::string llr_gauge(std::size_t columns) const;
  [[nodiscard]] std::string forfeits_text() const;
  [[nodiscard]] std::vector<std::string> table_lines(TerminalSize room) const;

  const RunRecord& run_;
  const Scoreboard& board_;
  const Standings& standings_;
  Ratings ratings_;
};

}  // namespace ludolab::cli
