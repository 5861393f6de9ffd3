#include <map>

#include "ludolab/eval/games/xiangqi/features.hpp"
#include "ludolab/eval/linear/table_shape.hpp"

namespace ludolab::xiangqi {

[[gnu::cold]] TableShape Features::shape_of(const FeatureTable& table) {
  const auto pieces = [](std::string name, std::size_t kinds) {
    TableAxis axis{std::move(name),
                   {"chariot", "cannon", "horse", "soldier", "elephant", "advisor", "general"}};
    axis.labels.resize(kinds);
    return axis;
  };
  const auto up_to_two = [](std::string name) { return counting_axis(std::move(name), 0, 2); };
  TableAxis ranks = counting_axis("rank", 0, kRanks - 1);
  ranks.role = TableAxis::Role::kRowsUpward;
  TableAxis victims = pieces("victim", kGeneral);
  victims.labels.insert(victims.labels.begin(), "none");

  const std::map<std::string_view, std::vector<TableAxis>> axes = {
      {"cells",
       {pieces("piece", kGeneral), ranks, as_columns({"file", {"a/i", "b/h", "c/g", "d/f", "e"}})}},
      {"mobility", {as_columns(pieces("piece", kHorse)), as_rows(counting_axis("cells", 0, 17))}},
      {"siege",
       {pieces("piece", kSoldier),
        {"enemy general's file", {"e", "d"}},
        up_to_two("enemy advisors"),
        as_rows({"rank", {"9", "8", "7", "6", "5", "4"}}),
        as_columns({"file", board_axes(1, kFiles).back().labels})}},
      {"palace",
       {up_to_two("general's rank"),
        {"general's file", {"e", "d"}},
        subsets_axis("advisors", {"d0", "f0", "e1", "d2", "f2"}),
        {"elephant on e2", {"no", "yes"}}}},
      {"guards",
       {up_to_two("advisors"), up_to_two("elephants"), up_to_two("enemy chariots"),
        up_to_two("enemy cannons"), up_to_two("enemy horses")}},
      {"aimed",
       {pieces("piece", kCannon),
        {"along", {"the file", "the rank"}},
        as_rows(capped_axis("own pieces between", 0, 3)),
        as_columns(capped_axis("enemy pieces between", 0, 3))}},
      {"threats",
       {{"to move", {"no", "yes"}},
        {"guarded", {"no", "yes"}},
        as_columns(pieces("attacker", kHorse)),
        as_rows(victims)}},
      {"forces",
       {up_to_two("chariots"), up_to_two("cannons"), up_to_two("horses"),
        capped_axis("soldiers", 0, 3), up_to_two("enemy chariots"), up_to_two("enemy cannons"),
        up_to_two("enemy horses")}}};
  return {axes.at(table.name)};
}

}  // namespace ludolab::xiangqi
