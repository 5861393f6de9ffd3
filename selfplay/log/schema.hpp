#pragma once

#include <filesystem>

#include "ludolab/util/sqlite.hpp"

namespace ludolab {

inline constexpr int kLogVersion = 4;

// Both functions throw an InputError, and leave the file unchanged, if it is not a log that this
// version can read.

sqlite::Database open_log_for_reading(const std::filesystem::path& path);
/// Creates the log if it is missing, and migrates an older one to the current schema.
sqlite::Database open_log_for_writing(const std::filesystem::path& path);

}  // namespace ludolab
