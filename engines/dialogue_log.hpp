#pragma once

#include <chrono>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <string>
#include <string_view>

namespace ludolab::engines {

/// A file that logs every line to and from a run's engines. It is opened for appending.
class DialogueLog {
 public:
  /// Throws an InputError if it cannot be written.
  explicit DialogueLog(const std::filesystem::path& path);

  /// Formats a line for the file, with the time. `mark` tells which way the text went.
  [[nodiscard]] std::string entry(std::string_view engine, char mark, std::string_view text) const;

  /// It is thread-safe.
  void append(std::string_view entries);
  /// Throws if an `append` has failed.
  void check();

 private:
  std::string name_;
  std::chrono::steady_clock::time_point opened_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
  std::ofstream file_;
  int error_ = 0;
};

}  // namespace ludolab::engines
