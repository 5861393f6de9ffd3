#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "ludolab/core/line.hpp"
#include "ludolab/search/limits.hpp"

namespace ludolab {

class BusyMoves;

inline constexpr int kMostMovesToAGoal = 500;

/// A goal that is reached by making a certain kind of move. Passes don't count towards it.
struct MoveGoal {
  std::string name;
  bool (*is_reached_by)(AnyMove);
  AnyMove pass;
};

struct SolveSettings {
  int within = kMostMovesToAGoal;  ///< of the solver's own moves
  bool all_keys = false;
  int threads = 1;
  std::size_t megabytes = 128;
  std::optional<Seconds> time;
  std::stop_token stop;
};

/// Unless it is proven, it has only its nodes.
struct Solution {
  bool proven = false;
  std::optional<int> score;   ///< for the mover
  std::optional<int> moves;   ///< the fewest of the mover's own that force the goal
  std::vector<AnyMove> keys;  ///< first moves that achieve just that
  std::vector<AnyMove> line;  ///< best play by both sides, from the first key
  std::uint64_t nodes = 0;
};

/// Has each thread run `solve`, over a table that they share, and takes the first answer. One whose
/// budget ran out is dropped. A lone thread gets no busy_moves.
Solution solve_on_threads(const SolveSettings& settings,
                          const std::function<Solution(Budget&, BusyMoves*)>& solve);

}  // namespace ludolab
