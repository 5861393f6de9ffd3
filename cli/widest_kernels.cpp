#include "ludolab/cli/widest_kernels.hpp"

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <string_view>

#include <unistd.h>

namespace ludolab::cli {

void switch_to_widest_kernels([[maybe_unused]] char** argv) {
#if defined(__x86_64__) && !defined(__AVX2__)
  const char* const setting = std::getenv("LUDOLAB_KERNELS");
  const std::string_view widest = setting == nullptr ? "" : setting;
  const auto try_to_run = [&](const char* kernels) {
    std::error_code ignored;
    const auto folder = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
    // An earlier installation may have left kernels that this build did not make.
    if (!folder.empty() && std::strstr(LUDOLAB_BUILT_KERNELS, kernels) != nullptr) {
      execv((folder / LUDOLAB_KERNEL_FOLDER / kernels / "ludolab").c_str(), argv);
    }
  };
  // Clang 16 has no names for the x86-64 levels, so we test features that imply the whole level.
  const bool has_v3 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                      __builtin_cpu_supports("fma");
  const bool has_v4 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512cd");
  if (has_v4 && widest != "portable" && widest != "avx2") {
    try_to_run("avx512");
  }
  if (has_v3 && widest != "portable") {
    try_to_run("avx2");
  }
#endif
}

}  // namespace ludolab::cli
