#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace ludolab {

/// Keeps a second process from doing the same work on the same log. It locks one byte of the log
/// file, far beyond its end, so the lock also holds between machines and is released when its
/// process ends.
class JobLock {
 public:
  /// The log must exist. Throws an InputError if the work with this key is under way.
  JobLock(const std::filesystem::path& log, std::string_view key);
  /// Locks one run, in order to play its games.
  JobLock(const std::filesystem::path& log, std::int64_t run)
      : JobLock(log, "run " + std::to_string(run)) {}
  JobLock(const JobLock&) = delete;
  JobLock& operator=(const JobLock&) = delete;
  ~JobLock();

  /// Throws if the log was deleted or replaced since it was locked.
  void check_in_place() const;

 private:
  std::filesystem::path log_;
  int descriptor_;
};

}  // namespace ludolab
