#include "ludolab/workflows/machine.hpp"

#include <fstream>

#include <fmt/core.h>
#include <unistd.h>

#include "ludolab/core/vector_kernels.hpp"
#include "ludolab/util/text.hpp"
#include "ludolab/util/text_file.hpp"

namespace ludolab {

std::string program_hash() {
  constexpr const char* kSelf = "/proc/self/exe";
  static const std::string hash = access(kSelf, R_OK) == 0 ? hash_of_file(kSelf) : "";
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
