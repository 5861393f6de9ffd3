#include "ludolab/stats/ply_summary.hpp"

#include <span>

namespace ludolab {
namespace {

/// Returns nullopt for a result without moves. If a record doesn't mark its opening, the first half
/// of the game is taken as the opening.
std::optional<std::uint64_t> opening_hash_of(const GameRecord& game) {
  if (game.seed != 0 || game.opening_plies > 0) {
    return game.first_moves_hash(game.opening_plies);
  }
  return game.plies.empty() ? std::nullopt
                            : std::optional(game.first_moves_hash(game.plies.size() / 2));
}

}  // namespace

PlySummary PlySummary::of(const GameRecord& game) {
  PlySummary summary{game.moves_hash(), opening_hash_of(game)};
  for (const PlyRecord& ply : std::span(game.plies).subspan(game.opening_plies)) {
    if (ply.mover != kChance) {
      Effort& effort = summary.efforts[ply.mover];
      ++effort.moves;
      effort.nodes += static_cast<double>(ply.nodes);
      effort.microseconds += static_cast<double>(ply.microseconds);
    }
  }
  return summary;
}

}  // namespace ludolab
