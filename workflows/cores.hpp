#pragma once

#include <filesystem>
#include <optional>

namespace ludolab {

/// Returns the number of cores that this process may use, given its affinity mask, its container's
/// CPU quota and its share of a machine that has several MPI ranks.
int available_cores();

/// Returns the smallest CPU quota of the process's cgroups and their parents, rounded up to whole
/// cores. `root` is the folder that contains `proc` and `sys`.
std::optional<int> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace ludolab
