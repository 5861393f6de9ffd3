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

/// The positions of a game so far, for rules about repetition. It is free in games without any.
template <Game G>
class History {
 public:
  struct Repetition {
    Outcome outcome;
    int cycle_start;  ///< in plies from the root; negative if before it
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

  /// The verdict if `state`, the last one pushed, stands for the third time.
  [[nodiscard]] std::optional<Repetition> third_occurrence(const G& game,
                                                           const StateOf<G>& state) const {
    return find(game, state, false);
  }

  /// A hash of the past positions, if they could make a third occurrence within `plies`; else 0.
  [[nodiscard]] std::uint64_t bearing_on(const G& game, const StateOf<G>& state, int plies) const
    requires JudgesRepetition<G>
  {
    constexpr int kShortestCycle = 4;
    const auto past = std::span(keys_).last(
        std::min<std::size_t>(game.reversible_plies(state) + 1, keys_.size()));
    bool bears = plies > kShortestCycle;
    std::uint64_t hash = 0;
    for (auto key = past.begin(); key != past.end(); ++key) {
      bears = bears || std::find(past.begin(), key, *key) != key;
      hash = combine(hash, *key);
    }
    return bears && past.size() > 1 ? hash : 0;
  }

  /// For search, also the second time if the first was after the root: who repeats once can again.
  /// That is, unless the game is over anyway.
  [[nodiscard]] std::optional<Repetition> ending_ahead(const G& game, const StateOf<G>& state,
                                                       Seat mover) const {
    return find(game, state, mover != kNobody);
  }

 private:
  [[nodiscard]] std::optional<Repetition> find([[maybe_unused]] const G& game,
                                               [[maybe_unused]] const StateOf<G>& state,
                                               [[maybe_unused]] bool foresee) const {
    if constexpr (JudgesRepetition<G>) {
      const std::ptrdiff_t now = std::ssize(moves_);
      const std::ptrdiff_t oldest = std::max<std::ptrdiff_t>(now - game.reversible_plies(state), 0);
      int earlier = 0;
      for (std::ptrdiff_t ply = now - 1; ply >= oldest; --ply) {
        if (keys_[ply] == keys_.back() && (++earlier == 2 || (foresee && ply > root_))) {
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
