#include "ludolab/cli/machine.hpp"

#include <algorithm>
#include <fstream>
#include <thread>

#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include "ludolab/cluster/cluster.hpp"
#include "ludolab/core/othello/othello.hpp"
#include "ludolab/core/text.hpp"
#include "ludolab/core/text_file.hpp"

namespace ludolab::cli {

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
  return fmt::format("{} ({} kernels)", model, othello::Kernel::kName);
}

int available_cores() {
  const int share =
      std::max(static_cast<int>(std::thread::hardware_concurrency()) / cluster::ranks_here(), 1);
#ifdef CPU_COUNT
  if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) {
    return std::min(CPU_COUNT(&cores), share);
  }
#endif
  return share;
}

}  // namespace ludolab::cli
