#include <map>

#include "ludolab/eval/games/voltage/features.hpp"
#include "ludolab/eval/linear/table_shape.hpp"

namespace ludolab::voltage {

[[gnu::cold]] TableShape Features::shape_of(const FeatureTable& table) {
  const auto whether = [](std::string name) { return TableAxis{std::move(name), {"no", "yes"}}; };
  const TableAxis lengths = as_rows(capped_axis("length", 1, kLengths));
  const TableAxis shares = as_columns(capped_axis("own segments", 0, kShares - 1));
  const TableAxis gains = capped_axis("gain", 0, kGains - 1);
  const std::map<std::string_view, std::vector<TableAxis>> axes = {
      {"live_lines", {whether("lays next"), lengths, shares}},
      {"open_ends",
       {whether("lays next"), lengths, shares, whether("live"), whether("a station fits")}},
      {"next_station", {gains}},
      {"next_join", {gains}}};
  return {axes.at(table.name)};
}

}  // namespace ludolab::voltage
