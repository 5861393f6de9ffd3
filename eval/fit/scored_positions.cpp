#include "ludolab/eval/fit/scored_positions.hpp"

#include <array>
#include <cmath>

#include "ludolab/eval/fit/labels.hpp"

namespace ludolab {

void ScoredPositions::add(GameRecord record, std::span<const Calibration> by_player) {
  if (!record.has_result_by_play()) {
    return;
  }
  const Replay replay(game_, record);
  undo_calibration(record, replay.states, features_, by_player);
  const std::size_t before = positions_.size();
  for (std::size_t index = 0; index < record.plies.size(); ++index) {
    if (const PlyRecord& ply = record.plies[index];
        ply.mover >= 0 && ply.score > 0.0 && ply.score < 1.0) {
      positions_.push_back({static_cast<float>(*ply.score),
                            static_cast<float>(features_.progress(replay.states[index])), ply.depth,
                            static_cast<float>(record.outcome().share(ply.mover, record.seats()))});
    }
  }
  games_ += positions_.size() > before ? 1 : 0;
}

Calibration ScoredPositions::fit() const {
  return fit_calibration(positions_, game_.seats(), static_cast<double>(games_));
}

double ScoredPositions::error_with(const Calibration& calibration) const {
  std::array<double, 10> gaps{};
  for (const ScoredPosition& position : positions_) {
    const double score =
        calibration.apply(position.score, {position.progress, position.depth, game_.seats()});
    gaps[static_cast<std::size_t>(score * gaps.size())] += score - position.result;
  }
  double sum = 0;
  for (const double gap : gaps) {
    sum += std::abs(gap);
  }
  return positions_.empty() ? 0 : sum / static_cast<double>(positions_.size());
}

}  // namespace ludolab
