#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <vector>

#include "ludolab/core/evaluator.hpp"
#include "ludolab/core/move_code.hpp"
#include "ludolab/search/alphabeta/history_tables.hpp"

namespace ludolab {

/// Move ordering from earlier cutoffs: a killer move for each ply and, optionally, the history
/// heuristic (Schaeffer, 1989) and continuation histories, which score a move as a reply to the
/// last move and as a sequel to the one before.
class MoveHistory {
 public:
  /// A move's places in the histories.
  struct Key {
    std::uint32_t butterfly;
    std::uint32_t move_class;

    /// `sign` is 1 for the searching seat and -1 for the others.
    template <Game G>
    static Key of([[maybe_unused]] const G& game, [[maybe_unused]] const StateOf<G>& state,
                  MoveOf<G> move, int sign) {
      const std::uint32_t hash = static_cast<std::uint32_t>(encode(move)) * 0x9e3779b1U;
      std::uint32_t move_class = ((hash >> 16) * kMoveClasses) >> 16;
      if constexpr (ClassifiesMoves<G>) {
        move_class = game.move_class(state, move);
      }
      const std::uint32_t side = sign > 0 ? 0 : 1;
      return {(side << kButterflyBits) + (hash >> (32 - kButterflyBits)),
              side * kMoveClasses + move_class};
    }
  };

  /// `tables` may be null.
  MoveHistory(std::size_t plies, HistoryTables* tables)
      : killers_(plies), rows_(plies + 2, kNoMove) {
    if (tables != nullptr) {
      butterfly_ = tables->butterfly;
      continuations_ = tables->continuations;
    }
  }

  void begin_search() { std::ranges::fill(killers_, std::nullopt); }

  [[nodiscard]] bool keeps_history() const { return !butterfly_.empty(); }
  [[nodiscard]] bool keeps_continuations() const { return !continuations_.empty(); }

  /// Notes the move that is being searched at `ply`.
  void enter(int ply, Key key) { rows_[ply + 2] = key.move_class * kRow; }
  void enter_null_move(int ply) { rows_[ply + 2] = kNoMove; }

  /// The sum of a quiet move's histories.
  [[nodiscard]] int score(Key key, int ply) const {
    int sum = keeps_history() ? butterfly_[key.butterfly].value() : 0;
    if (keeps_continuations()) {
      sum += continuations_[rows_[ply + 1] + key.move_class].value() +
             continuations_[rows_[ply] + key.move_class].value();
    }
    return sum;
  }

  [[nodiscard]] std::int32_t rank(AnyMove move, Key key, int prior, int ply) const {
    if (move == killers_[ply]) {
      return std::max(prior, kKillerRank);
    }
    return prior < kCapturePrior ? prior + score(key, ply) : prior;
  }

  [[nodiscard]] std::optional<AnyMove> killer(int ply) const { return killers_[ply]; }
  void set_killer(int ply, AnyMove move) { killers_[ply] = move; }

  /// Gives a bonus to a move that caused a cutoff, or a penalty to one that was tried before it.
  void record(Key key, int ply, int depth, bool caused_cutoff) {
    const int change = std::min(300 * depth - 200, HistoryScore::kMax / 6);
    butterfly_[key.butterfly].update(change, caused_cutoff);
    if (keeps_continuations()) {
      continuations_[rows_[ply + 1] + key.move_class].update(change, caused_cutoff);
      continuations_[rows_[ply] + key.move_class].update(change, caused_cutoff);
    }
  }

 private:
  static constexpr int kButterflyBits = HistoryTables::kButterflyBits;
  static constexpr std::uint32_t kRow = HistoryTables::kRow;
  /// The row that follows a null move, or a move before the root.
  static constexpr std::uint32_t kNoMove = kRow * kRow;
  /// A killer move ranks above every quiet move and below every capture.
  static constexpr std::int32_t kKillerRank = kCapturePrior - 1;

  std::vector<std::optional<AnyMove>> killers_;
  std::vector<std::uint32_t> rows_;  ///< by ply + 2, where the continuations of its move begin
  std::span<HistoryScore> butterfly_;
  std::span<HistoryScore> continuations_;
};

}  // namespace ludolab
