#include "ludolab/cli/cli.hpp"
#include "ludolab/cli/widest_kernels.hpp"

int main(int argc, char** argv) {
  ludolab::cli::switch_to_widest_kernels(argv);
  return ludolab::cli::run(ludolab::builtin_registry(), {argv + 1, argv + argc});
}
