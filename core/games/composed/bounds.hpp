#pragma once

#include "ludolab/core/games/composed/program.hpp"

// Static analysis of compiled cells, by abstract interpretation.

namespace ludolab::composed {

/// Among the cells with one content, those that are surely in a set, and those that may be.
struct Bounds {
  WideCells surely;
  WideCells possibly;
};

Bounds bounds_of(const CompiledRules& rules, const Node& cells, Content content);

/// Whether each cell's own content decides if it is in the set.
bool is_local(const CompiledRules& rules, const Node& cells);
bool may_meet(const CompiledRules& rules, const Node& one, const Node& other);
bool may_be_occupied(const CompiledRules& rules, const Node& cells);
int most_cells(const CompiledRules& rules, const Node& cells);

/// The empty cell, and then the pieces.
std::vector<Content> all_contents(const CompiledRules& rules);

}  // namespace ludolab::composed
