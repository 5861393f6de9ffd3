#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ludolab/eval/games/xiangqi/tables.hpp"
#include "ludolab/eval/linear/packed_pair.hpp"

namespace ludolab::xiangqi {

/// Xiangqi's full weights in fixed point. All that depends only on a piece's cell and on the enemy
/// general and advisors is summed in advance, into piece-square tables.
class PackedWeights {
 public:
  /// False too once a feature or a table has been added that `value` does not know.
  static bool suits(std::span<const double> weights);

  explicit PackedWeights(std::span<const double> weights);

  [[nodiscard]] SeatValues value(const Xiangqi::State& state) const;

 private:
  static constexpr std::size_t kPalaceCells = 9;

  /// By kind and cell. A captured piece counts 0.
  using PieceSquares = std::array<std::array<PackedPair, kOffBoard + 1>, kGeneral + 1>;

  /// The weights between two neighbouring phases.
  struct Interval {
    std::vector<PackedPair> named;
    std::vector<PackedPair> entries;
    std::array<std::array<PackedPair, kMostSlides + 1>, kHorse + 1> mobility;
    /// By seat, the enemy general's place in its palace, and its number of advisors.
    std::array<std::array<std::array<PieceSquares, 3>, kPalaceCells>, 2> piece_squares;

    void sum_mobility();
    void sum_piece_squares(Seat seat, tables::Target target);
  };

  template <Seat kSeat>
  [[nodiscard]] static PackedPair strength(const Xiangqi::State& state, const Interval& weights);

  double step_;
  std::vector<Interval> intervals_;
};

}  // namespace ludolab::xiangqi
