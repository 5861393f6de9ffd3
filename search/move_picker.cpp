#include "ludolab/search/move_picker.hpp"

#include <functional>

namespace ludolab {

void sort_best(std::span<RankedMove> moves, std::size_t count) {
  const auto last = moves.begin() + static_cast<std::ptrdiff_t>(std::min(count, moves.size()));
  std::nth_element(moves.begin(), last, moves.end(), std::greater());
  std::sort(moves.begin(), last, std::greater());
}

}  // namespace ludolab
