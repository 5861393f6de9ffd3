#pragma once

#include <filesystem>

#include "ludolab/util/sqlite.hpp"

namespace ludolab {

inline constexpr int kLogVersion = 2;

// Both throw an InputError, and leave the file as it is, if it is not a log that we can read.

sqlite::Database open_log_for_reading(const std::filesystem::path& path);
/// Makes the log if there is none, and brings an older one up to date.
sqlite::Database open_log_for_writing(const std::filesystem::path& path);

}  // namespace ludolab
