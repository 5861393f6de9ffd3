#include "ludolab/cli/cli.hpp"

#include <iostream>
#include <new>
#include <string_view>

#include <unistd.h>

#include "ludolab/cli/dispatch.hpp"
#include "ludolab/cli/interrupt.hpp"
#include "ludolab/cluster/cluster.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/workflows/cores.hpp"
#include "ludolab/workflows/machine.hpp"

namespace ludolab::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongInput = 2;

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

int exit_status(const std::vector<std::string>& args, const Context& context) {
  const auto fail = [&](int status, std::string_view message) {
    context.err << "ludolab: " << message << '\n';
    return status;
  };
  try {
    dispatch(args, context);
    return context.out.flush() ? 0 : fail(kFailed, "cannot write the output");
  } catch (const InputError& error) {
    return fail(kWrongInput, error.what());
  } catch (const Interrupted& error) {
    return fail(kInterruptedStatus, error.what());
  } catch (const std::bad_alloc&) {
    return fail(kFailed, "out of memory; try a smaller hash or fewer threads");
  } catch (const std::exception& error) {
    return fail(kFailed, error.what());
  }
}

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

int run(const Registry& registry, const std::vector<std::string>& args, std::istream& in,
        std::ostream& out, std::ostream& err) {
  return exit_status(args, {registry, in, out, err});
}

}  // namespace ludolab::cli
