#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "ludolab/core/game_record.hpp"
#include "ludolab/selfplay/log/reader.hpp"
#include "ludolab/selfplay/log/run_record.hpp"
#include "ludolab/stats/standings.hpp"

namespace ludolab {

/// The standings and the SPRT of one run. They depend only on its games, so a resumed run gets the
/// same as an uninterrupted one. There is a row for each player or, in self-play, for each seat.
class Scoreboard {
 public:
  explicit Scoreboard(const RunRecord& run);

  /// Games must come in order.
  void add(const GameRecord& game) { add(game, PlySummary::of(game)); }
  void add(const GameRecord& game, const PlySummary& plies);

  [[nodiscard]] const Standings& standings() const { return standings_; }

  // The next four functions are for a run with an SPRT.

  [[nodiscard]] double llr() const { return llr_; }
  [[nodiscard]] Sprt::Verdict verdict() const;
  /// Whether forced repeats have kept the effective sample size from growing for so long that no
  /// verdict is expected.
  [[nodiscard]] bool is_stuck() const;
  /// Whether the test has ended, so that later games must be dropped.
  [[nodiscard]] bool is_over() const {
    return verdict() != Sprt::Verdict::kUndecided || is_stuck();
  }

 private:
  bool by_seat_;
  int rotation_size_;
  std::int64_t planned_;  ///< an import's number of games, which closes its last rotation
  std::optional<Sprt> sprt_;
  Standings standings_;
  double llr_ = 0;
};

/// Replays a logged run into a scoreboard. `visit` is called after each game is added.
Scoreboard scoreboard_of(
    LogReader& log, const LoggedRun& run,
    const std::function<void(const GameRecord&, const Scoreboard&)>& visit = {});

}  // namespace ludolab
