#include "ludolab/workflows/machine.hpp"

#include <fstream>

#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>
#include <unistd.h>

#include "ludolab/core/vector_kernels.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_file.hpp"

namespace ludolab {

std::string program_hash() {
  static const std::string hash = [] {
    // The file that holds this code is a shared library, or else the program, which has no name.
    Dl_info unused;
    link_map* file = nullptr;
    dladdr1(&hash, &unused, reinterpret_cast<void**>(&file), RTLD_DL_LINKMAP);
    const char* const path =
        file != nullptr && *file->l_name != 0 ? file->l_name : "/proc/self/exe";
    return access(path, R_OK) == 0 ? hash_of_file(path) : "";
  }();
  return hash;
}

std::string processor() {
  std::string model = "unknown processor";
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) {
      model = trim(line.substr(line.find(':') + 1));
      break;
    }
  }
  return fmt::format("{} ({} kernels)", model, kVectorKernels);
}

}  // namespace ludolab
