#pragma once

#include <cstdint>

#include "ludolab/core/games/composed/move_generator.hpp"
#include "ludolab/util/random.hpp"

namespace ludolab::composed {

/// Samples a legal move uniformly, without listing the moves.
template <int kBits>
class MoveSampler {
  using Moves = Batch<kBits>;

 public:
  MoveSampler(const CompiledRules& rules, const State<kBits>& state)
      : program_(rules.programs[state.program]), generator_(rules, program_, state) {}

  [[gnu::noinline]] Move draw(Random& random) const {
    const auto rules = generator_.playable_rules();
    const int bound = rules.front().rejection_bound;
    Urn urn;
    for (const CompiledMove& rule : rules) {
      if (bound > 0 ? generator_.candidates(rule, generator_.anywhere(), urn)
                    : generator_.legal_moves(rule, generator_.anywhere(), urn)) {
        return draw_in_two_passes(random);
      }
    }
    return bound > 0 ? draw_by_rejection(urn, bound, random) : urn.draw(random);
  }

 private:
  /// A sink that keeps batches, and stops when it is full.
  class Urn {
   public:
    bool operator()(const Moves& moves) {
      const int count = moves.cells.count();
      entries_.push_back({moves, total_}, count > 0);
      total_ += count;
      return entries_.full();
    }

    [[nodiscard]] Move draw(Random& random) const {
      const auto rank = static_cast<int>(random.below(total_));
      int passed = 0;
      for (const Entry& entry : entries_) {
        passed += entry.before <= rank ? 1 : 0;
      }
      const auto& [moves, before] = entries_.begin()[passed - 1];
      return moves.move(moves.cells.nth(rank - before));
    }

   private:
    struct Entry {
      Moves moves;
      int before;
    };

    InlineVector<Entry, 64> entries_;
    int total_ = 0;
  };

  /// Rejection sampling: each candidate has `bound` places, of which its choices fill some.
  [[gnu::noinline]] Move draw_by_rejection(const Urn& candidates, int bound, Random& random) const {
    constexpr int kTries = 40;
    for (int tried = 0; tried < kTries; ++tried) {
      const Move candidate = candidates.draw(random);
      const CompiledMove& rule = *program_.by_rule[candidate.rule()];
      const Moves moves = generator_.with_choices(rule, candidate);
      if (const auto place = static_cast<int>(random.below(bound)); place < moves.cells.count()) {
        if (const Move move = moves.move(moves.cells.nth(place)); generator_.allows(rule, move)) {
          return move;
        }
      }
    }
    return draw_in_two_passes(random);
  }

  [[gnu::noinline]] Move draw_in_two_passes(Random& random) const {
    int rank = INT32_MAX;
    Move drawn{};
    auto count_down = [&](const Moves& moves) {
      if (rank < moves.cells.count()) {
        drawn = moves.move(moves.cells.nth(rank));
        return true;
      }
      rank -= moves.cells.count();
      return false;
    };
    generator_.legal_moves(count_down);
    rank = static_cast<int>(random.below(INT32_MAX - rank));
    generator_.legal_moves(count_down);
    return drawn;
  }

  const Program& program_;
  MoveGenerator<kBits> generator_;
};

}  // namespace ludolab::composed
