#pragma once

#include <type_traits>

#include "ludolab/core/games/race/jump_graph.hpp"

namespace ludolab::race {

/// Generates jumps on a ParityBoard, for races whose pieces all step and jump in every direction.
/// MoveGenerator gives the same answers for any race.
class ParityGenerator {
 public:
  /// Whether this generator can serve the rules, and is the faster one for them.
  static bool suits(const Rules& rules, const ParityBoard& board);

  explicit ParityGenerator(Jump jump) : jump_(jump) {}

  [[nodiscard]] Jump jump() const { return jump_; }

  /// Returns `use(kind)`, where `kind` is the kind of jump as a compile-time constant.
  template <class Use>
  [[nodiscard]] auto with_kind(const Use& use) const {
    switch (jump_) {
      case Jump::kShort:
        return use(std::integral_constant<Jump, Jump::kShort>());
      case Jump::kSymmetric:
        return use(std::integral_constant<Jump, Jump::kSymmetric>());
      case Jump::kFree:
        return use(std::integral_constant<Jump, Jump::kFree>());
      case Jump::kLong:
        break;
    }
    return use(std::integral_constant<Jump, Jump::kLong>());
  }

  /// Flood-fills the cells where the piece on `origin` can end a chain of jumps. The fill may stop
  /// once it meets `stop_at`.
  [[nodiscard]] ParitySet jumps(const ParityBoard& board, ParitySet origin,
                                const Obstacles& obstacles, ParitySet stop_at) const {
    return with_kind([&](auto kind) { return chains<kind>(board, origin, obstacles, stop_at); });
  }

 private:
  template <Jump kJump>
  [[gnu::noinline, gnu::flatten]] static ParitySet chains(const ParityBoard& board,
                                                          ParitySet origin,
                                                          const Obstacles& obstacles,
                                                          ParitySet stop_at) {
    return JumpGraph<kJump>::chains(board, origin, obstacles, stop_at);
  }

  Jump jump_;
};

}  // namespace ludolab::race
