#pragma once

namespace ludolab::cli {

/// A package has a build of the whole program for each wider SIMD instruction set. This replaces
/// the process with the widest installed build that the processor supports, or returns if there is
/// none.
void switch_to_widest_kernels(char** argv);

}  // namespace ludolab::cli
