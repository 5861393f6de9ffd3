#include <string_view>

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

}  // namespace ludolab::cli
