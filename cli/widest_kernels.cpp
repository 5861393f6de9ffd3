#include "ludolab/cli/widest_kernels.hpp"

#include <filesystem>
#include <string_view>

#include <unistd.h>

#include "ludolab/cli/usable_kernels.hpp"

namespace ludolab::cli {

void switch_to_widest_kernels(char** argv) {
  for (const std::string_view kernels : usable_kernels(LUDOLAB_BUILT_KERNELS)) {
    std::error_code ignored;
    const auto folder = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
    if (!folder.empty()) {
      execv((folder / LUDOLAB_KERNEL_FOLDER / kernels / "ludolab").c_str(), argv);
    }
  }
}

}  // namespace ludolab::cli
