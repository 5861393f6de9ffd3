#include "ludolab/search/threads.hpp"

#include <algorithm>
#include <thread>

#include "ludolab/util/first_error.hpp"

namespace ludolab {

void run_on_threads(int threads, const std::stop_token& stop,
                    const std::function<bool(int, const std::stop_token&)>& work) {
  FirstError failure(stop);
  const auto run = [&](int thread) {
    failure.guard([&] {
      if (work(thread, failure.halt())) {
        failure.request_halt();
      }
    });
  };
  {
    std::vector<std::jthread> helpers;
    failure.guard([&] {
      for (int thread = 1; thread < threads; ++thread) {
        helpers.emplace_back(run, thread);
      }
    });
    run(0);
  }
  failure.rethrow();
}

void split_turn(const Turn<AnyGame>& turn, int most_threads,
                const std::function<bool(int, int, const Turn<AnyGame>&)>& work) {
  const Limits& limits = turn.limits;
  const auto threads = static_cast<int>(
      std::min({static_cast<std::uint64_t>(most_threads), limits.nodes.value_or(UINT64_MAX),
                limits.playouts.value_or(UINT64_MAX)}));
  if (threads <= 1) {
    work(0, 1, turn);
    return;
  }
  const std::uint64_t seed = turn.random.next();
  const Countdown countdown(limits.search_time());
  run_on_threads(threads, turn.stop, [&](int thread, const std::stop_token& stop) {
    Random random(combine(seed, thread));
    Turn<AnyGame> own{turn.state, turn.start, turn.history,  random,          limits,
                      stop,       turn.lines, turn.progress, turn.known_plies};
    own.limits.time = countdown.left();
    own.limits.clocks.clear();
    for (std::optional<std::uint64_t>* limit : {&own.limits.nodes, &own.limits.playouts}) {
      if (*limit) {
        *limit = (**limit + threads - 1 - thread) / threads;
      }
    }
    return work(thread, threads, own);
  });
}

}  // namespace ludolab
