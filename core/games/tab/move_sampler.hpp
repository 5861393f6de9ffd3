#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>

#include "ludolab/core/games/tab/move_generator.hpp"

namespace ludolab::tab {

/// Rejection sampling for a single throw in hand. Each stack that may move is one candidate, or
/// two if it leaves its row, where the track may fork. Returns nothing after a rejection, and
/// wherever a split or a pass might be legal.
inline std::optional<Move> try_sample_move(const MoveGenerator& generator, const State& state,
                                           Random& random) {
  const Track& track = generator.track();
  const Seat seat = state.side;
  const Side& side = state.sides[seat];
  unsigned sticks = 0;
  for (unsigned index = 1; index < kThrows; ++index) {
    sticks += index * state.unspent[index];
  }
  const int steps = kThrowSteps[sticks];
  // Words 0 and 1 hold the first candidates, two rows each. Words 2 and 3 hold the second ones.
  std::array<std::uint64_t, 4> candidates{};
  int stacks = std::popcount(side.unconverted);
  for (int row = 0; row < kMaxRows; ++row) {
    const std::uint64_t movers = generator.movers_in(side, row, steps);
    candidates[row / 2] |= movers << (row % 2 * kRowStride);
    candidates[2 + row / 2] |= (movers & ~(track.full_row() >> steps)) << (row % 2 * kRowStride);
    stacks += std::popcount(side.converted[row]);
  }
  std::array<unsigned, 5> before{};
  for (std::size_t word = 0; word < candidates.size(); ++word) {
    before[word + 1] = before[word] + std::popcount(candidates[word]);
  }
  const bool all_leave = before[4] == 2 * before[2];
  if (before[4] == 0 || (stacks < side.pieces && (steps == 1 || all_leave))) {
    return std::nullopt;
  }
  const unsigned drawn = random.below(before[4]);
  const auto word = std::ranges::count_if(std::span(before).subspan(1, 3),
                                          [&](unsigned count) { return count <= drawn; });
  const int from =
      static_cast<int>(word % 2) * 2 * kRowStride + nth_bit(candidates[word], drawn - before[word]);
  int to = from + steps;
  if (step_of(from) + steps >= generator.rules().columns) {
    const unsigned rows = generator.rows_after(state, seat, from);
    const unsigned chosen = word < 2 ? rows : rows & (rows - 1);
    if (chosen == 0) {
      return std::nullopt;
    }
    to = cell_at(std::countr_zero(chosen), step_of(from) + steps - generator.rules().columns);
  }
  if (row_of(to) == 0 && (side.unconverted & bit_of(to)) != 0) {
    return std::nullopt;
  }
  return Move{Move::Kind::kWhole, static_cast<std::uint8_t>(sticks), track.view(seat, from),
              track.view(seat, to)};
}

}  // namespace ludolab::tab
