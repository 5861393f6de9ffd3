#include "ludolab/search/move_picker.hpp"

#include <numeric>

#include <gmock/gmock.h>

namespace ludolab {
namespace {

TEST(MovePicker, PicksTheTablesMoveAndThenTheOthersByRank) {
  Random random(1);
  Stack<RankedMove> stack(100);
  for (std::uint32_t count = 1; count <= 100; ++count) {
    std::vector<std::uint32_t> moves(count);
    std::iota(moves.begin(), moves.end(), 0);
    std::vector<std::int32_t> ranks(count);
    std::ranges::generate(ranks, [&] { return static_cast<int>(random.below(40)) - 20; });
    // Half of these are no legal move.
    const std::uint32_t tt_move = random.below(std::uint64_t{2} * count);
    const auto rank = [&](std::uint32_t move) { return ranks[move]; };
    MovePicker<std::uint32_t, decltype(rank)> picker(moves, encode(tt_move), rank, count, stack);

    std::vector<std::uint32_t> expected = moves;
    std::ranges::sort(expected, std::greater(), [&](std::uint32_t move) {
      return std::tuple(move == tt_move, rank(move), move);
    });
    for (std::size_t index = 0; index < count; ++index) {
      ASSERT_EQ(picker.pick(index), expected[index]) << index << " of " << count;
    }
  }
}

}  // namespace
}  // namespace ludolab
