#include "ludolab/lab/report/standings_layout.hpp"

#include <algorithm>

namespace ludolab::lab {

std::vector<int> standings_order(const RunRecord& run, const Ratings& ratings) {
  std::vector<int> order = ratings.best_first();
  if (!run.swept_agents.empty()) {
    std::ranges::sort(order);
  }
  return order;
}

std::vector<std::size_t> cross_table_columns(const RunRecord& run, std::span<const int> order) {
  const int challengers = run.settings.challengers;
  const bool are_fewer = challengers < std::ssize(order) - challengers;
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < order.size(); ++place) {
    if (challengers == 0 || (order[place] < challengers) == are_fewer) {
      places.push_back(place);
    }
  }
  return places;
}

}  // namespace ludolab::lab
