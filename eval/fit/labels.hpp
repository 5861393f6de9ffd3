#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/core/replay.hpp"
#include "ludolab/eval/any_features.hpp"
#include "ludolab/eval/calibration.hpp"

namespace ludolab {

/// What a game for two can tell of a position besides who won. Both give seat 0's lead, in units
/// that are worth one in log-odds, and either may be empty.
struct Oracle {
  std::function<double(const AnyState&)> final_lead;
  /// With best play, if that is quick to find. The evaluator orders moves.
  std::function<std::optional<double>(const AnyState&, AnyEvaluator&)> solved_lead;
};

/// How a position's targets come from its game.
struct LabelSettings {
  /// For TD(λ): the share of each position's targets that comes from further on.
  std::optional<double> lambda;
  double scores = 0;     ///< the share of the agents' scores, beside the result or the evaluation
  bool margins = false;  ///< a clear win counts for more than a close one
  bool exact = false;    ///< solve the positions that are quick to solve
};

/// The scores of a game's searches as they were before each player's calibration.
void undo_calibration(GameRecord& record, std::span<const AnyState> states,
                      const AnyFeatures& features, std::span<const Calibration> by_player);

/// Finds what an evaluation should say of the positions of games, on one thread.
class Labeller {
 public:
  Labeller(const AnyGame& game, const Oracle& oracle, const LabelSettings& settings,
           AnyEvaluator& evaluator)
      : game_(game), oracle_(oracle), settings_(settings), evaluator_(evaluator) {}

  /// By ply, the expected results before it. The opening's plies have none. In a game that
  /// `explores`, a move without a score was random, and TD(λ) learns nothing across it.
  std::vector<std::optional<SeatValues>> targets(const GameRecord& record, const Replay& replay,
                                                 bool explores);

 private:
  [[nodiscard]] SeatValues from_lead(double lead) const;
  SeatValues evaluation(const AnyState& state);
  /// The mover's score, with the rest shared out as the evaluation suggests.
  std::optional<SeatValues> score_of(const PlyRecord& ply, const AnyState& next);
  SeatValues backed_up(const PlyRecord& ply, const AnyState& next, const SeatValues* ending,
                       const std::optional<SeatValues>& later);

  const AnyGame& game_;
  const Oracle& oracle_;
  const LabelSettings& settings_;
  AnyEvaluator& evaluator_;
};

}  // namespace ludolab
