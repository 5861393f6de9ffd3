#include "ludolab/search/move_picker.hpp"

#include <array>
#include <cstring>
#include <functional>

namespace ludolab {

namespace {

constexpr std::size_t kMostForEnumerationSort = 64;

/// Enumeration sort: a move's place is the number of better ones. It is quadratic, but runs in
/// vectors and has no branch to mispredict. No two moves may be equal.
void enumeration_sort(std::span<RankedMove> moves) {
  constexpr std::size_t kLanes = 8;
  using Lanes = RankedMove __attribute__((vector_size(kLanes * sizeof(RankedMove))));
  std::array<RankedMove, kMostForEnumerationSort> unsorted{};
  std::ranges::copy(moves, unsorted.begin());
  for (std::size_t first = 0; first < moves.size(); first += kLanes) {
    Lanes own;
    std::memcpy(&own, &unsorted[first], sizeof own);
    Lanes places{};
    for (const RankedMove other : std::span(unsorted).first(moves.size())) {
      places -= other > own;
    }
    for (std::size_t lane = 0; lane < std::min(kLanes, moves.size() - first); ++lane) {
      moves[places[lane]] = own[lane];
    }
  }
}

}  // namespace

void sort_best(std::span<RankedMove> moves, std::size_t count) {
  if (moves.size() <= kMostForEnumerationSort) {
    enumeration_sort(moves);
    return;
  }
  const auto last = moves.begin() + static_cast<std::ptrdiff_t>(std::min(count, moves.size()));
  std::nth_element(moves.begin(), last, moves.end(), std::greater());
  std::sort(moves.begin(), last, std::greater());
}

}  // namespace ludolab
