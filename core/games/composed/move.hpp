#pragma once

#include <cstdint>

#include "ludolab/core/bitboard.hpp"

namespace ludolab::composed {

/// From the lowest bit: `to`, `from` and `extra` in nine bits each, and then the index of its rule.
struct Move {
  static constexpr std::uint32_t kTo = 1;
  static constexpr std::uint32_t kFrom = 1 << 9;
  static constexpr std::uint32_t kExtra = 1 << 18;
  static constexpr std::uint32_t kRule = 1 << 27;

  // These two take the place of a rule.
  static constexpr int kForcedPass = 30;
  static constexpr int kThrow = 31;  ///< `to` is an index into the rules' throws

  std::uint32_t code;

  static Move pass() { return {kForcedPass * kRule}; }
  static Move throwing(int index) { return {kThrow * kRule + index}; }

  [[nodiscard]] int to() const { return static_cast<int>(code % kFrom); }
  [[nodiscard]] int from() const { return static_cast<int>(code % kExtra / kFrom); }
  /// The chosen cell plus one, or the number of a chain among those with the same ends.
  [[nodiscard]] int extra() const { return static_cast<int>(code % kRule / kExtra); }
  [[nodiscard]] int rule() const { return static_cast<int>(code / kRule); }

  friend bool operator==(Move, Move) = default;
};

/// Many moves in one bitboard: there is one for each cell, and its code is linear in that cell.
template <int kBits>
struct Batch {
  Bitboard<kBits> cells;
  std::uint32_t base;
  std::uint32_t scale;

  static Batch of(Move move) { return {Bitboard<kBits>::of(0), move.code, 0}; }

  [[nodiscard]] Move move(int cell) const { return {base + cell * scale}; }
};

}  // namespace ludolab::composed
