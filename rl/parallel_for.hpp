#pragma once

#include <cstddef>

#include "ludolab/util/first_error.hpp"

namespace ludolab::rl {

/// Calls `work` with each index below `count`. Each thread takes one block of indices.
template <class Work>
void parallel_for(std::size_t count, int threads, Work work) {
  if (threads == 1) {
    for (std::size_t index = 0; index < count; ++index) {
      work(index);
    }
    return;
  }
  FirstError failure({});
#pragma omp parallel for num_threads(threads) schedule(static)
  for (std::size_t index = 0; index < count; ++index) {
    failure.guard([&] { work(index); });
  }
  failure.rethrow();
}

}  // namespace ludolab::rl
