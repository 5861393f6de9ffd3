#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ludolab/core/games/race/compiled_rules.hpp"
#include "ludolab/eval/features.hpp"

namespace ludolab::race {

inline constexpr FeatureTable kFormationTable = {
    "formation", 2 * 13, "neighbours, jumps and chains, by their direction and by turn"};

/// Keeps the directions whose cosine with `forward` is above `low` and at most `high`.
Movement sector_of(const Grid& grid, Movement movement, Point forward, double low, double high);

/// Counts a group's neighbours, jumps and chains, by their direction relative to the goal.
template <int kBits>
class Formation {
 public:
  using Cells = Bitboard<kBits>;
  using Piece = typename CompiledRules<kBits>::Piece;

  /// `group` is a seat's pieces, or one army that is not dropped. It travels in the direction
  /// `forward`.
  [[gnu::cold, gnu::noinline]] Formation(const CompiledRules<kBits>& compiled,
                                         std::span<const Piece> group, const Movement& movement,
                                         Point forward)
      : compiled_(compiled),
        group_(group),
        is_whole_seat_(group.size() == compiled.pieces(seat()).size()),
        chains_(movement.chains),
        parity_target_(compiled.parity_board().set_of(compiled.camps(seat()).target)) {
    for (std::size_t index = 0; const auto& [low, high] : kSectors) {
      const Movement sector = sector_of(compiled.grid(), movement, forward, low, high);
      generators_.emplace_back(compiled.grid(), sector);
      directions_[index++] = ParityBoard::directions_of(sector.steps);
    }
  }

  /// `first` is the table's first entry. `turn` is 0 for the seat to move, or else 1.
  template <class Count>
  void look_up(const Position<kBits>& position, std::size_t turn, std::size_t first,
               Count&& count) const {
    const auto& generator = compiled_.parity_generator();
    const Counts counts =
        generator ? generator->with_kind([&](auto kind) { return count_by_parity<kind>(position); })
                  : count_plainly(position);
    for (std::size_t index = 0; index < counts.size(); ++index) {
      count(first + turn * counts.size() + index, counts[index]);
    }
  }

 private:
  using Counts = std::array<int, kFormationTable.size / 2>;

  /// The cosines that bound the sectors: ahead, aslant, sideways, and the first two together.
  static constexpr std::array<std::array<double, 2>, 4> kSectors = {
      {{0.8, 2}, {0.3, 0.8}, {-0.3, 0.3}, {0.3, 2}}};
  static constexpr std::size_t kOnward = 3;

  /// A position in either layout of the cells.
  template <class Set>
  struct Sets {
    Set group;
    Set own;
    Set occupied;
    Set target;
  };

  [[nodiscard]] Seat seat() const { return group_.front().seat; }

  /// `board` gives each cell's set.
  template <class Set, class Board>
  [[nodiscard]] Set group_in(const Position<kBits>& position, Set own, const Board& board) const {
    if (is_whole_seat_) {
      return own;
    }
    Set cells;
    for (const std::uint8_t cell : position.cells_of(group_)) {
      cells |= board.single(cell);
    }
    return cells;
  }

  [[nodiscard, gnu::noinline, gnu::flatten]] Counts count_plainly(
      const Position<kBits>& position) const {
    const Cells own = position.owned[seat()];
    const Cells jumpable = compiled_.jumpable(position, group_.front());
    return count_in<Cells>(
        {group_in(position, own, compiled_), own, position.occupied,
         compiled_.camps(seat()).target},
        [&](Cells from, std::size_t sector) { return generators_[sector].steps(from); },
        [&](Cells from, std::size_t sector) {
          return generators_[sector].landings(from, position.occupied, jumpable);
        });
  }

  template <Jump kJump>
  [[nodiscard, gnu::noinline, gnu::flatten]] Counts count_by_parity(
      const Position<kBits>& position) const {
    const ParityBoard& board = compiled_.parity_board();
    const ParitySet own = position.jumpers[seat()];
    const JumpGraph<kJump> graph(board, compiled_.obstacles(position, group_.front()));
    return count_in<ParitySet>(
        {group_in(position, own, board), own, position.by_parity, parity_target_},
        [&](ParitySet from, std::size_t sector) { return board.steps(from, directions_[sector]); },
        [&](ParitySet from, std::size_t sector) {
          return graph.landings(from, directions_[sector], true);
        });
  }

  template <class Set, class Steps, class Landings>
  [[nodiscard]] Counts count_in(const Sets<Set>& sets, Steps steps, Landings landings) const {
    Counts counts{};
    std::size_t entry = 0;
    const Set outside = sets.group - sets.target;
    Set frontier;
    for (std::size_t sector = 0; sector < kOnward; ++sector, entry += 3) {
      if (!generators_[sector].can_move()) {
        continue;
      }
      const Set neighbours = steps(outside, sector) & sets.occupied;
      const Set first_jumps = landings(outside, sector);
      counts[entry] = (neighbours & sets.own).count();
      counts[entry + 1] = (neighbours - sets.own).count();
      counts[entry + 2] = first_jumps.count();
      frontier |= first_jumps;
    }
    Set reached = frontier;
    for (; chains_ && frontier.any() && entry + 1 < counts.size(); ++entry) {
      frontier = landings(frontier, kOnward) - reached;
      reached |= frontier;
      counts[entry] = frontier.count();
    }
    counts.back() = (reached & sets.target).count();
    return counts;
  }

  const CompiledRules<kBits>& compiled_;
  std::span<const Piece> group_;
  bool is_whole_seat_;
  bool chains_;
  ParitySet parity_target_;
  std::vector<MoveGenerator<kBits>> generators_;  ///< by sector
  std::array<ParityBoard::Directions, kSectors.size()> directions_{};
};

}  // namespace ludolab::race
