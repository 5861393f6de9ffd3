#pragma once

#include <cstdlib>
#include <string_view>
#include <vector>

namespace ludolab::cli {

/// Lists the vector kernels among `built` that this processor can run and that the environment
/// variable LUDOLAB_KERNELS allows, widest first. Code that has vector kernels itself gets none.
inline std::vector<std::string_view> usable_kernels([[maybe_unused]] std::string_view built) {
  std::vector<std::string_view> usable;
#if defined(__x86_64__) && !defined(__AVX2__)
  const char* const setting = std::getenv("LUDOLAB_KERNELS");
  const std::string_view widest = setting == nullptr ? "" : setting;
  // Clang 16 has no names for the x86-64 levels, so we test features that imply the whole level.
  const bool has_v3 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                      __builtin_cpu_supports("fma");
  const bool has_v4 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512cd");
  if (has_v4 && widest != "portable" && widest != "avx2") {
    usable.emplace_back("avx512");
  }
  if (has_v3 && widest != "portable") {
    usable.emplace_back("avx2");
  }
  // An earlier installation may have left kernels that this build did not make.
  std::erase_if(usable,
                [&](std::string_view name) { return built.find(name) == std::string_view::npos; });
#endif
  return usable;
}

}  // namespace ludolab::cli
