#include "ludolab/workflows/cores.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <string>
#include <string_view>
#include <thread>

#include <sched.h>

#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

/// Returns the number of MPI ranks on this machine, which is 1 without mpirun.
int mpi_ranks_here() {
  const char* const text = std::getenv("OMPI_COMM_WORLD_LOCAL_SIZE");
  return std::max(static_cast<int>(parse_integer(text == nullptr ? "" : text).value_or(1)), 1);
}

/// Reads the files of cgroup v2, or else of v1. "max" and -1 mean that there is no quota.
std::optional<int> quota_in(const std::filesystem::path& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0
             ? std::optional(static_cast<int>(std::min(std::ceil(quota / period), 1e6)))
             : std::nullopt;
}

}  // namespace

std::optional<int> cpu_quota(const std::filesystem::path& root) {
  std::optional<int> least;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    // Each line is ID:CONTROLLERS:PATH. In cgroup v2 the controllers are empty.
    const auto fields = split(line, ':');
    if (fields.size() < 3 ||
        (!fields[1].empty() && std::ranges::count(split(fields[1], ','), "cpu") == 0)) {
      continue;
    }
    std::filesystem::path group = root / "sys/fs/cgroup" / fields[1];
    for (const std::string_view part :
         split(line.c_str() + fields[0].size() + fields[1].size() + 2, '/')) {
      if (const auto quota = quota_in(group /= part)) {
        least = std::min(least.value_or(*quota), *quota);
      }
    }
  }
  return least;
}

int available_cores() {
  static const std::optional<int> quota = cpu_quota();
  const auto all = static_cast<int>(std::thread::hardware_concurrency());
  int cores = std::max(std::min(all, quota.value_or(all)) / mpi_ranks_here(), 1);
  if (cpu_set_t mask; sched_getaffinity(0, sizeof mask, &mask) == 0) {
    cores = std::min(CPU_COUNT(&mask), cores);
  }
  return cores;
}

}  // namespace ludolab
