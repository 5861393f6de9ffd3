#include "ludolab/search/parallel_perft.hpp"

#include <atomic>
#include <vector>

#include "ludolab/search/threads.hpp"

namespace ludolab {

std::uint64_t parallel_perft(const AnyGame& game, const AnyState& state, int depth, LastPly last,
                             int threads) {
  constexpr std::size_t kPartsPerThread = 16;
  MoveStack stack(game);
  std::vector<AnyState> parts = {state};
  for (; threads > 1 && depth > 2 && parts.size() < kPartsPerThread * threads; --depth) {
    for (const AnyState& part : std::exchange(parts, {})) {
      for (const AnyMove move : stack.legal(part)) {
        parts.push_back(after(game, part, move));
      }
    }
  }
  std::atomic<std::size_t> taken = 0;
  std::atomic<std::uint64_t> nodes = 0;
  run_on_threads(threads, {}, [&](int /*thread*/, const std::stop_token& /*stop*/) {
    for (std::size_t index = 0; (index = taken++) < parts.size();) {
      nodes += game.perft(parts[index], depth, last);
    }
    return false;
  });
  return nodes;
}

}  // namespace ludolab
