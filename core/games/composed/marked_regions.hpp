#pragma once

#include <string>
#include <vector>

#include "ludolab/core/games/composed/program.hpp"

namespace ludolab::composed {

struct MarkedRegion {
  std::string name;
  Seat seat;  ///< kNobody if the region is the same for all seats
  WideCells cells;
};

/// The fixed regions that pictures and diagrams show. Those that only place the pieces at the start
/// are left out.
std::vector<MarkedRegion> marked_regions(const CompiledRules& rules);

}  // namespace ludolab::composed
