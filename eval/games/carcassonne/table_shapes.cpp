#include <map>

#include "ludolab/eval/games/carcassonne/features.hpp"
#include "ludolab/eval/linear/table_shape.hpp"

namespace ludolab::carcassonne {

[[gnu::cold]] TableShape Features::shape_of(const FeatureTable& table) {
  const std::map<std::string_view, std::vector<TableAxis>> axes = {
      {"plebs",
       {{"to move", {"no", "yes"}},
        as_rows(capped_axis("steps", 1, kSteps)),
        as_columns(capped_axis("enemy steps", 1, kSteps))}},
      {"trains",
       {as_rows(capped_axis("length", 1, kTrains)), as_columns(capped_axis("steps", 1, kSteps))}},
      {"lead",
       {as_rows(counting_axis("meeples", 1, kMostMeeples)),
        as_columns(counting_axis("lead", -3, 3))}}};
  return {axes.at(table.name)};
}

}  // namespace ludolab::carcassonne
