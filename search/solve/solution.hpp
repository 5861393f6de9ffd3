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
  int within = kMostMovesToAGoal;  ///< the most moves of its own that the mover may take
  bool all_keys = false;
  int threads = 1;
  std::size_t megabytes = 128;
  std::optional<Seconds> time;
  std::stop_token stop;
};

/// Unless `proven` is set, only `nodes` is filled in.
struct Solution {
  bool proven = false;
  std::optional<int> score;   ///< for the mover
  std::optional<int> moves;   ///< the fewest of the mover's own that force the goal
  std::vector<AnyMove> keys;  ///< first moves that achieve that score or number of moves
  std::vector<AnyMove> line;  ///< best play by both sides, from the first key
  std::uint64_t nodes = 0;
};

/// Runs `solve` on every thread, and returns the first answer from a thread whose budget did not
/// run out. The BusyMoves are null if there is only one thread.
Solution solve_on_threads(const SolveSettings& settings,
                          const std::function<Solution(Budget&, BusyMoves*)>& solve);

}  // namespace ludolab
