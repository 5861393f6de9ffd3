#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "ludolab/search/search.hpp"

// Several threads for one search. They are not OpenMP's, since a region inside a tournament's own
// would silently get one thread.

namespace ludolab {

inline Option threads_option() {
  return Option::integer("threads", {1, 1024}, 1, "threads for one search");
}

/// One deadline for threads that start at different moments.
class Countdown {
 public:
  explicit Countdown(std::optional<Seconds> time) : time_(time) {}

  [[nodiscard]] std::optional<Seconds> left() const {
    return time_ ? std::optional(*time_ - (std::chrono::steady_clock::now() - began_))
                 : std::nullopt;
  }

 private:
  std::optional<Seconds> time_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

/// Runs `work(member, stop)` for each member at once, member 0 on this thread. One that returns
/// true stops the others, and so does an exception, which is thrown from here.
void work_as_a_team(int members, const std::stop_token& stop,
                    const std::function<bool(int, const std::stop_token&)>& work);

/// The same with `work(member, members, turn)`. Each turn has its own random stream and its share
/// of the nodes and playouts. There may be fewer members than `threads`, so that each has some.
template <Game G, class Work>
void share_turn(const Turn<G>& turn, int threads, Work work) {
  const Limits& limits = turn.limits;
  const std::uint64_t members =
      std::min({static_cast<std::uint64_t>(threads), limits.nodes.value_or(UINT64_MAX),
                limits.playouts.value_or(UINT64_MAX)});
  if (members <= 1) {
    work(0, 1, turn);
    return;
  }
  const std::uint64_t seed = turn.random.next();
  const Countdown countdown(limits.search_time());
  work_as_a_team(
      static_cast<int>(members), turn.stop, [&](int member, const std::stop_token& stop) {
        Random random(combine(seed, member));
        Turn<G> own{turn.state, turn.start, turn.history,  random,          limits,
                    stop,       turn.lines, turn.progress, turn.known_plies};
        own.limits.time = countdown.left();
        own.limits.clocks.clear();
        for (std::optional<std::uint64_t>* limit : {&own.limits.nodes, &own.limits.playouts}) {
          if (*limit) {
            *limit = (**limit + members - 1 - member) / members;
          }
        }
        return work(member, static_cast<int>(members), own);
      });
}

/// An evaluator for another thread.
template <class E>
std::unique_ptr<E> clone_of(const E& evaluator) {
  if constexpr (std::copy_constructible<E>) {
    return std::make_unique<E>(evaluator);
  } else {
    return evaluator.clone();
  }
}

}  // namespace ludolab
