#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "ludolab/core/game_record.hpp"
#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/selfplay/log/run_record.hpp"
#include "ludolab/stats/standings.hpp"

namespace ludolab {

/// Where one run stands, from its games alone: so a resumed run stands where an unbroken one would.
/// It has a row for each player or, in self-play, for each seat.
class Scoreboard {
 public:
  explicit Scoreboard(const RunRecord& run);

  /// Games must come in order.
  void add(const GameRecord& game);

  [[nodiscard]] const Standings& standings() const { return standings_; }

  // These are for a run with an SPRT.

  [[nodiscard]] double llr() const { return llr_; }
  [[nodiscard]] Sprt::Verdict verdict() const;
  /// Forced repeats have kept the evidence from growing for so long that no verdict is expected.
  [[nodiscard]] bool is_stuck() const;
  /// Later games must not count.
  [[nodiscard]] bool is_over() const {
    return verdict() != Sprt::Verdict::kUndecided || is_stuck();
  }

 private:
  bool by_seat_;
  int rotation_size_;
  std::int64_t planned_;  ///< of an import, whose last rotation nothing else would end
  std::optional<Sprt> sprt_;
  Standings standings_;
  double llr_ = 0;
};

/// `visit` sees each game, with the board that has just counted it.
Scoreboard scoreboard_of(
    LogReader& log, const LoggedRun& run,
    const std::function<void(const GameRecord&, const Scoreboard&)>& visit = {});

}  // namespace ludolab
