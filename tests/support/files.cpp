#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <stdexcept>

#include "ludolab/util/text.hpp"

namespace ludolab::test {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() : previous_(fs::current_path()) {
  std::string pattern = fs::temp_directory_path() / "ludolab-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) {
    throw std::runtime_error("cannot make a scratch folder");
  }
  path_ = pattern;
  fs::current_path(path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::current_path(previous_, ignored);
  fs::remove_all(path_, ignored);
}

fs::path source_path(std::string_view relative) { return fs::path(LUDOLAB_SOURCE_DIR) / relative; }

std::string bytes_of(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw std::runtime_error("cannot read " + path.string());
  }
  return {std::istreambuf_iterator<char>(file), {}};
}

void write_bytes(const fs::path& path, std::string_view bytes) {
  std::ofstream(path, std::ios::binary) << bytes;
}

std::vector<std::vector<std::string>> table_rows(const std::filesystem::path& path) {
  const std::string text = bytes_of(path);
  std::vector<std::vector<std::string>> rows;
  for (const std::string_view line : split(trim(text), '\n')) {
    const auto cells = split(line, '\t');
    rows.emplace_back(cells.begin(), cells.end());
  }
  rows.erase(rows.begin());
  return rows;
}

std::vector<std::vector<std::string>> data_rows(std::string_view name) {
  return table_rows(source_path("tests/data") / name);
}

}  // namespace ludolab::test
