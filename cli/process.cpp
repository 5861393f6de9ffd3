// What only a whole program may do. A shared library that links this file would be refused.
#include <iostream>
#include <string_view>

#include <unistd.h>

#include "ludolab/cli/cli.hpp"
#include "ludolab/cli/dispatch.hpp"
#include "ludolab/cli/interrupt.hpp"
#include "ludolab/cluster/cluster.hpp"
#include "ludolab/workflows/cores.hpp"
#include "ludolab/workflows/machine.hpp"

namespace ludolab::cli {
namespace {

/// Unsets OpenMP's binding variables before its runtime starts. They would pin the first thread to
/// one core, and every later thread and engine would inherit that affinity.
void unset_openmp_binding(int /*argc*/, char** /*argv*/, char** environment) {
  char** kept = environment;
  for (; *environment != nullptr; ++environment) {
    const std::string_view variable = *environment;
    if (!variable.starts_with("OMP_PROC_BIND=") && !variable.starts_with("OMP_PLACES=") &&
        !variable.starts_with("GOMP_CPU_AFFINITY=")) {
      *kept++ = *environment;
    }
  }
  *kept = nullptr;
}

[[gnu::section(".preinit_array"), gnu::used]] constexpr auto* kBeforeLibraries =
    unset_openmp_binding;

}  // namespace

int run(const Registry& registry, const std::vector<std::string>& args) {
  handle_interrupts();
  Context context{registry, std::cin, std::cout, std::cerr, isatty(STDERR_FILENO) != 0};
  return cluster::run(registry, {std::string(version()), available_cores()}, std::cerr,
                      [&](const RemoteWorkers& workers) {
                        context.workers = workers;
                        return exit_status(args, context);
                      });
}

}  // namespace ludolab::cli
