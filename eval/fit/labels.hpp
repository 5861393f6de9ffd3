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

/// Labels for a two-player game that are finer than its result. Both functions give seat 0's lead
/// in log-odds, and either may be empty.
struct Oracle {
  std::function<double(const AnyState&)> final_lead;
  /// Returns the lead under perfect play, if it is quick to solve. The evaluator orders moves.
  std::function<std::optional<double>(const AnyState&, AnyEvaluator&)> solved_lead;
};

/// How a position's targets come from its game.
struct LabelSettings {
  /// The λ of TD(λ): the share of each position's target that comes from later positions.
  std::optional<double> lambda;
  double scores = 0;     ///< the share of the agents' scores, beside the result or the evaluation
  bool margins = false;  ///< a clear win counts for more than a close one
  bool exact = false;    ///< solve the positions that are quick to solve
};

/// Restores a game's search scores to what they were before each player's calibration.
void undo_calibration(GameRecord& record, std::span<const AnyState> states,
                      const AnyFeatures& features, std::span<const Calibration> by_player);

/// Computes the training targets for the positions of games. Each thread has its own Labeller.
class Labeller {
 public:
  Labeller(const AnyGame& game, const Oracle& oracle, const LabelSettings& settings,
           AnyEvaluator& evaluator)
      : game_(game), oracle_(oracle), settings_(settings), evaluator_(evaluator) {}

  /// Returns the target results for the position before each ply, except in the opening. In a game
  /// that `explores`, a move without a score was random, and TD(λ) backs nothing up across it.
  std::vector<std::optional<SeatValues>> targets(const GameRecord& record, const Replay& replay,
                                                 bool explores);

 private:
  [[nodiscard]] SeatValues from_lead(double lead) const;
  SeatValues evaluation(const AnyState& state);
  /// Returns the mover's search score, with the rest shared among the other seats by the
  /// evaluation.
  std::optional<SeatValues> score_of(const PlyRecord& ply, const AnyState& next);
  SeatValues td_lambda_target(const PlyRecord& ply, const AnyState& next, const SeatValues* ending,
                              const std::optional<SeatValues>& later);

  const AnyGame& game_;
  const Oracle& oracle_;
  const LabelSettings& settings_;
  AnyEvaluator& evaluator_;
};

}  // namespace ludolab
