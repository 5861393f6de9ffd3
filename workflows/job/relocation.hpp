#pragma once

#include <filesystem>
#include <string>

namespace ludolab {

/// Locates the files of a job that is resumed from another folder, or whose log has moved.
class Relocation {
 public:
  /// The job began in `folder`, and `old_log` is relative to that.
  Relocation(std::filesystem::path folder, const std::filesystem::path& old_log,
             const std::filesystem::path& new_log);

  /// Returns the job's original folder, which has its inputs, as long as it exists. The path is
  /// empty if that is the working folder.
  [[nodiscard]] std::filesystem::path input_folder() const;

  /// An output keeps its place relative to the log.
  [[nodiscard]] std::string output_path(const std::string& path) const;

 private:
  std::filesystem::path folder_;
  std::filesystem::path old_log_folder_;
  std::filesystem::path new_log_folder_;
};

}  // namespace ludolab
