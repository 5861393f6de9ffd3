#pragma once

namespace ludolab::cli {

/// A package has the whole program once more for each wider set of vector instructions. This
/// replaces the process with the best that is installed and can run here, or returns if none is.
void switch_to_widest_kernels(char** argv);

}  // namespace ludolab::cli
