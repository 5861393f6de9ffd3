#include "ludolab/search/solve/solution.hpp"

#include <memory>
#include <mutex>

#include "ludolab/search/threads.hpp"
#include "ludolab/search/work_order.hpp"

namespace ludolab {

Solution solve_as_a_team(const SolveSettings& settings,
                         const std::function<Solution(Budget&, Claims*)>& solve) {
  const auto claims = settings.threads > 1 ? std::make_unique<Claims>() : nullptr;
  const Countdown countdown(settings.time);
  std::mutex mutex;
  Solution first;
  std::uint64_t nodes = 0;
  work_as_a_team(settings.threads, settings.stop, [&](int /*member*/, const std::stop_token& stop) {
    Budget budget({.time = countdown.left()}, stop);
    Solution found = solve(budget, claims.get());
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
