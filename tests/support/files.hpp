#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace ludolab::test {

/// A temporary folder that is the working folder during this object's lifetime.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

 private:
  std::filesystem::path previous_;
  std::filesystem::path path_;
};

std::filesystem::path source_path(std::string_view relative);
std::string bytes_of(const std::filesystem::path& path);
void write_bytes(const std::filesystem::path& path, std::string_view bytes);

/// The rows of a table with tabs, without its header.
std::vector<std::vector<std::string>> table_rows(const std::filesystem::path& path);
/// The same for a table in tests/data.
std::vector<std::vector<std::string>> data_rows(std::string_view name);

}  // namespace ludolab::test
