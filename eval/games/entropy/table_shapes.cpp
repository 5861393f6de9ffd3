#include <map>

#include "ludolab/eval/games/entropy/features.hpp"
#include "ludolab/eval/linear/table_shape.hpp"

namespace ludolab::entropy {

[[gnu::cold]] TableShape Features::shape_of(const FeatureTable& table) {
  const TableAxis lines{"line (a letter is a colour)", Lines::labels()};
  const std::map<std::string_view, std::vector<TableAxis>> axes = {
      {"lines", {{"to slide", {"no", "yes"}}, lines}},
      {"edge_lines", {lines}},
      {"stage", {counting_axis("round", 1, 2), {"step", {"draw", "place", "slide"}}}}};
  return {axes.at(table.name)};
}

}  // namespace ludolab::entropy
