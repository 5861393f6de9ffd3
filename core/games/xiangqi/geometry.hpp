#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "ludolab/core/game.hpp"

namespace ludolab::xiangqi {

inline constexpr int kFiles = 9;
inline constexpr int kRanks = 10;
inline constexpr int kCells = kFiles * kRanks;

/// Where a captured piece stands.
inline constexpr int kOffBoard = kCells;

inline constexpr int kMostSlides = kFiles + kRanks - 2;

enum Kind : std::uint8_t {
  kEmpty,
  kChariot,
  kCannon,
  kHorse,
  kSoldier,
  kElephant,
  kAdvisor,
  kGeneral
};

/// How many pieces of each kind a seat starts with.
inline constexpr std::array<int, kGeneral + 1> kFullArmy = {0, 2, 2, 2, 5, 2, 2, 1};

/// Bit 0 is a0, on Red's side, and bit 8 is i0.
__extension__ using Cells = unsigned __int128;

constexpr int file_of(int cell) { return static_cast<int>(static_cast<unsigned>(cell) % kFiles); }
constexpr int rank_of(int cell) { return static_cast<int>(static_cast<unsigned>(cell) / kFiles); }
/// Returns the rank as counted from the seat's own back rank.
constexpr int rank_for(Seat seat, int cell) {
  return seat == 0 ? rank_of(cell) : kRanks - 1 - rank_of(cell);
}
constexpr bool has_crossed(Seat seat, int cell) { return rank_for(seat, cell) >= kRanks / 2; }

constexpr int count(Cells cells) {
  return std::popcount(static_cast<std::uint64_t>(cells)) +
         std::popcount(static_cast<std::uint64_t>(cells >> 64));
}

constexpr int lowest(Cells cells) {
  const auto low = static_cast<std::uint64_t>(cells);
  // A branch between the words would often be mispredicted.
  const int in_low_word = std::countr_zero(low);
  return in_low_word +
         (-(in_low_word >> 6) & std::countr_zero(static_cast<std::uint64_t>(cells >> 64)));
}

/// Returns the cell of the set that has `rank` of its cells below it.
inline int nth(Cells cells, int rank) {
  const int in_low_word = std::popcount(static_cast<std::uint64_t>(cells));
  const int high = rank >= in_low_word ? 1 : 0;
  return 64 * high +
         nth_bit(static_cast<std::uint64_t>(cells >> (64 * high)), rank - high * in_low_word);
}

template <class Visit>
constexpr void for_each_cell(Cells cells, Visit&& visit) {
  for (; cells != 0; cells &= cells - 1) {
    visit(lowest(cells));
  }
}

/// The attacks of a chariot and a cannon along one rank or file, including those on their own
/// side's pieces.
struct Slides {
  std::uint16_t chariot;
  std::uint16_t cannon;
};

/// The attacks of a horse or an elephant, indexed by the occupancy of four blocking cells.
using Leaps = std::array<Cells, 16>;

/// The occupancy of a cell's neighbours. Those beyond the edge have any value, and block nothing.
class Neighbours {
 public:
  Neighbours(Cells occupied, int cell)
      : bits_(static_cast<unsigned>((occupied << (kFiles + 1)) >> cell)) {}

  /// Has a bit each for west, south, east and north.
  [[nodiscard]] unsigned straight() const {
    return ((bits_ >> kFiles) & 0b101) | (bits_ & 0b10) | ((bits_ >> (2 * kFiles - 2)) & 0b1000);
  }
  /// Has a bit each for south-west, north-west, south-east and north-east.
  [[nodiscard]] unsigned diagonal() const {
    return (bits_ & 0b101) | ((bits_ >> (2 * kFiles - 1)) & 0b1010);
  }

 private:
  unsigned bits_;  ///< the board from the south-western neighbour on
};

/// A cell's rank and file.
struct alignas(64) Cross {
  Cells rank_cells;
  Cells file_cells;
  int rank;
  int file;
};

/// One move of a non-sliding piece. A destination or blocking cell that does not exist is the
/// piece's own cell.
struct Hop {
  std::uint8_t to;
  std::uint8_t through;
};

/// The precomputed attack tables.
struct Geometry {
  Geometry();

  std::array<Cells, kOffBoard + 1> cell{};
  std::array<Cross, kCells> cross{};
  std::array<Cells, kCells> lines{};  ///< the other cells of the cell's rank and file
  /// The cells between two on a line or, from a horse to its goal, its leg.
  std::array<std::array<Cells, kOffBoard + 1>, kCells> between{};

  std::array<std::array<Slides, 1 << kFiles>, kFiles> along_rank{};
  std::array<std::array<Slides, 1 << kRanks>, kRanks> along_file{};
  // The cells of one line, repeated on all lines beside it.
  std::array<Cells, 1 << kFiles> on_every_rank{};
  std::array<Cells, 1 << kRanks> on_every_file{};

  std::array<Leaps, kCells> horse{};          ///< by the straight neighbours
  std::array<Leaps, kCells> horse_sources{};  ///< by the diagonal neighbours
  std::array<Leaps, kCells> elephant{};       ///< by the diagonal neighbours
  std::array<Cells, kCells> general{};
  std::array<Cells, kCells> advisor{};
  std::array<std::array<Cells, kCells>, 2> soldier{};
  std::array<std::array<Cells, kCells>, 2> soldier_sources{};

  /// Zobrist keys by seat, kind and cell.
  std::array<std::array<std::array<std::uint64_t, kCells>, kGeneral + 1>, 2> keys{};

  // The attack tables as lists, for sampling random moves.
  std::array<std::array<std::uint8_t, kMostSlides>, kCells> in_line{};
  std::array<std::array<std::array<std::array<Hop, 8>, kCells>, kGeneral + 1>, 2>
      hops{};  ///< by seat, kind and cell
};

extern const Geometry kGeometry;

}  // namespace ludolab::xiangqi
