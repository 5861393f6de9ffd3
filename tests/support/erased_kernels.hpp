#pragma once

#include "ludolab/search/kernels.hpp"

namespace ludolab::test {

/// The search kernels for the type-erased game, which take any evaluator.
SearchKernels erased_kernels();

}  // namespace ludolab::test
