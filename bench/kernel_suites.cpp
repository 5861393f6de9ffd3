// Benchmarks Othello's portable and SIMD kernels against each other.

#include <vector>

#include <benchmark/benchmark.h>

#include "ludolab/core/games/othello/othello.hpp"

namespace ludolab::othello {
namespace {

struct Placement {
  Othello::State state;
  int cell;
};

std::vector<Placement> placements() {
  std::vector<Placement> all;
  Random random(0);
  for (Othello::State state = Othello::start(); !state.over;
       Othello::play(state, Othello::draw_move(state, random))) {
    for_each_bit(state.legal, [&](int cell) { all.push_back({state, cell}); });
  }
  return all;
}

template <class Work>
void time_over_placements(benchmark::State& timer, Work work) {
  const std::vector<Placement> all = placements();
  while (timer.KeepRunning()) {
    for (const auto& [state, cell] : all) {
      benchmark::DoNotOptimize(work(state.own, state.enemy, cell));
    }
  }
  timer.SetItemsProcessed(timer.iterations() * std::ssize(all));
}

template <class K>
void othello_moves(benchmark::State& timer) {
  time_over_placements(timer, [](Discs own, Discs enemy, int) { return K::moves(own, enemy); });
}

template <class K>
void othello_flips(benchmark::State& timer) {
  time_over_placements(timer,
                       [](Discs own, Discs enemy, int cell) { return K::flips(own, enemy, cell); });
}

BENCHMARK(othello_moves<PortableKernel>);
BENCHMARK(othello_flips<PortableKernel>);
#ifdef __AVX2__
BENCHMARK(othello_moves<Avx2Kernel>);
BENCHMARK(othello_flips<Avx2Kernel>);
#endif
#ifdef LUDOLAB_AVX512_KERNELS
BENCHMARK(othello_moves<Avx512Kernel>);
BENCHMARK(othello_flips<Avx512Kernel>);
#endif
#ifdef LUDOLAB_NEON_KERNELS
BENCHMARK(othello_moves<NeonKernel>);
BENCHMARK(othello_flips<NeonKernel>);
#endif

}  // namespace
}  // namespace ludolab::othello
