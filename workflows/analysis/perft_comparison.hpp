#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ludolab/core/line.hpp"
#include "ludolab/selfplay/agent.hpp"

namespace ludolab {

/// A position in which an engine's perft is wrong. If it has no missing and no extra moves, the
/// engine counts wrongly below it, but not when it is given the later positions themselves.
struct PerftDifference {
  Line line;
  int depth = 0;
  std::uint64_t nodes = 0;
  std::uint64_t engine_nodes = 0;
  std::vector<std::string> missing;  ///< legal moves that the engine lacks
  std::vector<std::string> extra;    ///< its illegal and repeated moves
  std::vector<std::string> repeated;
};

struct PerftComparison {
  int depth = 0;            ///< the one asked for, or the first at which the two differ
  std::uint64_t nodes = 1;  ///< the right count at that depth
  std::optional<PerftDifference> difference;
};

/// Compares divided counts by iterative deepening, and descends through the first move whose count
/// differs. So no fault is nearer to the root than the one that it returns.
PerftComparison compare_perft(const Line& root, int depth, PerftEngine& engine, int threads);

}  // namespace ludolab
