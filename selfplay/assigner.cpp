#include "ludolab/selfplay/assigner.hpp"

#include <algorithm>
#include <utility>

#include "ludolab/selfplay/referee.hpp"

namespace ludolab {

Assigner::Assigner(const AnyGame& game, const Schedule& schedule, Openings& openings,
                   std::int64_t first, int threads)
    : game_(game), schedule_(schedule), openings_(openings), chunks_(threads), next_(first) {}

std::optional<Assignment> Assigner::next_if(const std::function<bool(std::int64_t)>& accepts) {
  const std::scoped_lock lock(mutex_);
  return is_done() || !accepts(next_) ? std::nullopt : std::optional(assign());
}

std::optional<Assignment> Assigner::next_for(int thread) {
  constexpr double kQuickChunkSeconds = 5e-4;
  constexpr int kLargestChunk = 32;
  Chunk& chunk = chunks_[thread];
  if (chunk.games.empty()) {
    const bool was_quick = std::exchange(chunk.age, {}).seconds() < kQuickChunkSeconds;
    chunk.size = std::clamp(was_quick ? 2 * chunk.size : chunk.size / 2, 1, kLargestChunk);
    const std::scoped_lock lock(mutex_);
    while (std::ssize(chunk.games) < chunk.size && !is_done()) {
      chunk.games.push_back(assign());
    }
  }
  if (chunk.games.empty()) {
    return std::nullopt;
  }
  Assignment next = std::move(chunk.games.front());
  chunk.games.pop_front();
  return next;
}

Assignment Assigner::assign() {
  Slot slot = schedule_.slot(next_++);
  const Opening& opening = openings_.of_round(chance_index(game_, slot));
  return {std::move(slot), opening};
}

}  // namespace ludolab
