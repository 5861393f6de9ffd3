#include "ludolab/cli/cli.hpp"

int main(int argc, char** argv) {
  return ludolab::cli::run(ludolab::builtin_registry(), {argv + 1, argv + argc});
}
