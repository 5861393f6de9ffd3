#pragma once

#include <filesystem>
#include <string>

namespace ludolab {

/// Where a job's files are, now that it is resumed from another folder or its log has moved.
class Relocation {
 public:
  /// The job began in `folder`, from which `old_log` starts.
  Relocation(std::filesystem::path folder, const std::filesystem::path& old_log,
             const std::filesystem::path& new_log);

  /// The job's first folder while that exists, since the inputs are there. Empty if that is the
  /// working folder.
  [[nodiscard]] std::filesystem::path input_folder() const;

  /// An output keeps its place relative to the log.
  [[nodiscard]] std::string output_path(const std::string& path) const;

 private:
  std::filesystem::path folder_;
  std::filesystem::path old_log_folder_;
  std::filesystem::path new_log_folder_;
};

}  // namespace ludolab
