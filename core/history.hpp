#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "ludolab/core/game.hpp"
#include "ludolab/core/move_code.hpp"

namespace ludolab {

/// The position history, for repetition detection. It costs nothing in a game without a repetition
/// rule.
template <Game G>
class History {
 public:
  struct Repetition {
    Outcome outcome;
    int cycle_start;  ///< in plies from the root; negative before the root
  };

  /// Replays a game. The position that it reaches is the root.
  void reset([[maybe_unused]] const G& game, [[maybe_unused]] StateOf<G> state,
             [[maybe_unused]] std::span<const AnyMove> moves) {
    if constexpr (JudgesRepetition<G>) {
      keys_.assign(1, game.repetition_key(state));
      moves_.clear();
      for (const AnyMove code : moves) {
        const auto move = decode<MoveOf<G>>(code);
        game.play(state, move);
        push(game, move, state);
      }
      root_ = std::ssize(moves_);
    }
  }

  void push([[maybe_unused]] const G& game, [[maybe_unused]] MoveOf<G> move,
            [[maybe_unused]] const StateOf<G>& next) {
    if constexpr (JudgesRepetition<G>) {
      keys_.push_back(game.repetition_key(next));
      moves_.push_back(move);
    }
  }

  void pop([[maybe_unused]] std::size_t plies = 1) {
    if constexpr (JudgesRepetition<G>) {
      keys_.resize(keys_.size() - plies);
      moves_.resize(moves_.size() - plies);
    }
  }

  /// Returns the verdict if `state`, the last one pushed, is a threefold repetition.
  [[nodiscard]] std::optional<Repetition> third_occurrence(const G& game,
                                                           const StateOf<G>& state) const {
    return find(game, state, false);
  }

  /// Hashes the past positions if they could cause a threefold repetition within `plies`, and
  /// otherwise returns 0. In a transposition key, this avoids the graph history interaction
  /// problem.
  [[nodiscard]] std::uint64_t repetition_hash(const G& game, const StateOf<G>& state,
                                              int plies) const
    requires JudgesRepetition<G>
  {
    const auto past = std::span(keys_).last(
        std::min<std::size_t>(game.reversible_plies(state) + 1, keys_.size()));
    bool matters = plies > shortest_cycle(game);
    std::uint64_t hash = 0;
    for (auto key = past.begin(); key != past.end(); ++key) {
      matters = matters || std::find(past.begin(), key, *key) != key;
      hash = combine(hash, *key);
    }
    return matters && past.size() > 1 ? hash : 0;
  }

  /// Like `third_occurrence`, but a twofold repetition also counts if it began after the root and
  /// the game is not over, since a side that repeats once can do so again.
  [[nodiscard]] std::optional<Repetition> repetition_in_search(const G& game,
                                                               const StateOf<G>& state,
                                                               Seat mover) const {
    return find(game, state, mover != kNobody);
  }

 private:
  [[nodiscard]] bool can_repeat([[maybe_unused]] const G& game,
                                [[maybe_unused]] const StateOf<G>& state,
                                [[maybe_unused]] std::ptrdiff_t cycle_start) const {
    if constexpr (ChecksCycles<G>) {
      return game.can_repeat(state, std::span(moves_).subspan(cycle_start));
    }
    return true;
  }

  [[nodiscard]] std::optional<Repetition> find([[maybe_unused]] const G& game,
                                               [[maybe_unused]] const StateOf<G>& state,
                                               [[maybe_unused]] bool twofold) const {
    if constexpr (JudgesRepetition<G>) {
      const std::ptrdiff_t now = std::ssize(moves_);
      const std::ptrdiff_t oldest = std::max<std::ptrdiff_t>(now - game.reversible_plies(state), 0);
      int earlier = 0;
      for (std::ptrdiff_t ply = now - 1; ply >= oldest; --ply) {
        if (keys_[ply] == keys_.back() &&
            (++earlier == 2 || (twofold && ply > root_ && can_repeat(game, state, ply)))) {
          return Repetition{game.judge_cycle(state, std::span(moves_).subspan(ply)),
                            static_cast<int>(ply - root_)};
        }
      }
    }
    return std::nullopt;
  }

  std::vector<std::uint64_t> keys_;
  std::vector<MoveOf<G>> moves_;
  std::ptrdiff_t root_ = 0;
};

}  // namespace ludolab
