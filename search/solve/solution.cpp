#include "ludolab/search/solve/solution.hpp"

#include <memory>
#include <mutex>

#include "ludolab/search/abdada.hpp"
#include "ludolab/search/threads.hpp"

namespace ludolab {

Solution solve_on_threads(const SolveSettings& settings,
                          const std::function<Solution(Budget&, BusyMoves*)>& solve) {
  const auto busy_moves = settings.threads > 1 ? std::make_unique<BusyMoves>() : nullptr;
  const Countdown countdown(settings.time);
  std::mutex mutex;
  Solution first;
  std::uint64_t nodes = 0;
  run_on_threads(settings.threads, settings.stop, [&](int /*thread*/, const std::stop_token& stop) {
    Budget budget({.time = countdown.left()}, stop);
    Solution found = solve(budget, busy_moves.get());
    const std::scoped_lock lock(mutex);
    nodes += budget.nodes();
    if (!first.proven && found.proven && !budget.exhausted()) {
      first = std::move(found);
    }
    return true;
  });
  first.nodes = nodes;
  return first;
}

}  // namespace ludolab
