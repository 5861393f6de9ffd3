#pragma once

#include <array>
#include <cstdint>

#include "ludolab/core/bitboard.hpp"
#include "ludolab/core/rules/language/rules.hpp"

namespace ludolab::composed {

inline constexpr int kNoCell = -1;

// A state's planes are the empty cells, each seat's pieces and, if there are several kinds, the
// pieces of each kind.
inline constexpr int kEmptyPlane = 0;
inline constexpr int kMaxPlanes = 1 + kMaxSeatsAndKinds;
constexpr int plane_of(Seat seat) { return 1 + seat; }

/// One for each seat and kind.
inline constexpr int kMaxHands = (kMaxSeatsAndKinds / 2) * ((kMaxSeatsAndKinds + 1) / 2);

enum class Reason : std::uint8_t {
  kRule,
  kLine,
  kConnection,
  kOneGroup,
  kCells,
  kCount,
  kNoMoves,
  kRepetition,
  kLimit,
};

/// The part of a state that is the same for every width of bitboard.
struct Counters {
  static constexpr std::uint8_t kStuck = 0xff;

  std::array<std::uint8_t, kMaxPits> seeds{};
  std::array<std::uint8_t, kMaxHands> hands{};
  std::array<std::int16_t, kMaxSeats> scores{};
  std::uint16_t moves = 0;
  std::uint16_t idle = 0;
  std::uint16_t reversible = 0;  ///< plies since the last that can surely not be undone
  std::int16_t last = kNoCell;
  std::uint8_t seat = 0;  ///< whose turn it is, also while chance throws
  std::uint8_t phase = 0;
  std::uint8_t thrown = 0;  ///< the throw's index plus one, or 0

  // The rest is worked out when a turn begins.
  std::int8_t mover = 0;  ///< `seat`, kChance or kNobody
  std::uint16_t program = 0;
  std::uint8_t first_rule = kStuck;  ///< the program's first that has a legal move
  std::uint8_t winners = 0;
  Reason reason = Reason::kRule;
};

template <int kBits>
struct State : Counters {
  /// The legal moves, if the first rule that has any is a simple one.
  Bitboard<kBits> targets;
  std::array<Bitboard<kBits>, kMaxPlanes> planes;

  [[nodiscard]] Bitboard<kBits> empty() const { return planes[kEmptyPlane]; }

  template <int kOther>
  static State from(const State<kOther>& other) {
    State state{other, Bitboard<kBits>::truncated(other.targets)};
    for (int plane = 0; plane < kMaxPlanes; ++plane) {
      state.planes[plane] = Bitboard<kBits>::truncated(other.planes[plane]);
    }
    return state;
  }
};

using WideState = State<kWidestBitboard>;

}  // namespace ludolab::composed
