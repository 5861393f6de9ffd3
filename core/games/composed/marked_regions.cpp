#include "ludolab/core/games/composed/marked_regions.hpp"

#include <algorithm>

namespace ludolab::composed {

std::vector<MarkedRegion> marked_regions(const CompiledRules& rules) {
  std::vector<MarkedRegion> marked;
  for (const auto& [name, by_seat] : rules.regions) {
    const bool is_common = std::ranges::count(by_seat, by_seat[0]) == rules.seats;
    for (Seat seat = 0; seat < rules.seats; ++seat) {
      if (!by_seat[seat].within(rules.start.planes[plane_of(seat)])) {
        marked.push_back({name, is_common ? kNobody : seat, by_seat[seat]});
        if (is_common) {
          break;
        }
      }
    }
  }
  return marked;
}

}  // namespace ludolab::composed
