#include "ludolab/stats/sample_counter.hpp"

namespace ludolab {
namespace {

/// This limit keeps memory from growing with the number of games.
constexpr std::size_t kMaxClusters = 1 << 17;

/// Null if the key is new and the map is full.
template <class Value>
Value* entry_of(std::unordered_map<std::uint64_t, Value>& map, std::optional<std::uint64_t> key) {
  return key && (map.size() < kMaxClusters || map.contains(*key)) ? &map[*key] : nullptr;
}

/// What one more member adds to the square of a cluster's size.
double growth_of_square(std::uint32_t size) { return 2.0 * size + 1; }

}  // namespace

void SampleCounter::count(Frequency& seen, const Frequency& change) {
  seen += change;
  total_ += change;
}

bool SampleCounter::add(const Sample& sample, const Identity& identity) {
  Frequency& seen = counts_[sample];
  std::uint32_t* const replays = entry_of(replays_, identity.replay);
  const std::uint32_t earlier = replays != nullptr ? (*replays)++ : 0;
  bool is_forced = earlier > 0;
  double squares = growth_of_square(earlier);

  if (Cluster* const cluster = entry_of(clusters_, identity.opening)) {
    if (cluster->size == 0) {
      *cluster = {identity.games, &seen};
    }
    if (cluster->seen != nullptr && cluster->games == identity.games) {
      cluster->replays += is_forced ? 1 : 0;
      cluster->squares_if_random += squares;
      is_forced = cluster->size > 0;
      squares = growth_of_square(cluster->size++);
    } else if (cluster->seen != nullptr) {
      const double size = cluster->size;
      count(*cluster->seen, {0, cluster->squares_if_random - size * size});
      forced_repeats_ -= cluster->size - 1 - cluster->replays;
      cluster->seen = nullptr;
    }
  }
  count(seen, {1, squares});
  forced_repeats_ += is_forced ? 1 : 0;
  return !is_forced;
}

}  // namespace ludolab
