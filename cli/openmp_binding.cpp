#include <string_view>

namespace ludolab::cli {
namespace {

/// With these variables, OpenMP's library ties the first thread to one core as it is loaded. Every
/// later thread and every engine would inherit that, so they are taken out before it starts.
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
