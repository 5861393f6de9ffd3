#pragma once

#include <filesystem>
#include <optional>

namespace ludolab {

/// The cores that this process may run on: by its affinity mask, its container's CPU quota and its
/// share of a machine that has several MPI ranks.
int available_cores();

/// The least CPU quota of the process's control groups and their parents, rounded up to whole
/// cores. `root` has `proc` and `sys` in it.
std::optional<int> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace ludolab
