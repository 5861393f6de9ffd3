#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ludolab {

/// What a judge thinks of one ply. It is empty for chance, the opening and a forced move.
struct Judgement {
  std::optional<double> score;  ///< the mover's expected result with the best move
  std::optional<double> loss;   ///< how much of that the move gave away
  std::string best;             ///< empty unless something was lost
};

/// A judge's opinion of one logged game.
struct Annotation {
  std::int64_t game = 0;
  std::string judge_hash;  ///< of everything that decides the judgements
  std::string judge;       ///< its name
  double threshold = 1;    ///< the least loss that counts as a blunder
  std::vector<Judgement> plies;

  [[nodiscard]] bool is_blunder(std::size_t ply) const { return plies[ply].loss >= threshold; }

  [[nodiscard]] bool has_scores() const {
    return std::ranges::any_of(plies, [](const Judgement& ply) { return ply.loss.has_value(); });
  }

  [[nodiscard]] double worst_loss() const {
    return plies.empty() ? 0 : std::ranges::max(plies, {}, &Judgement::loss).loss.value_or(0);
  }
};

}  // namespace ludolab
