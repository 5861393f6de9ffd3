#pragma once

#include <cstdio>
#include <memory>

namespace ludolab {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using FileHandle = std::unique_ptr<std::FILE, CloseFile>;

/// Opens a file in `TMPDIR` for writing and reading. It has no name, so not even a kill leaves it
/// behind. Throws a std::system_error.
FileHandle open_temporary_file();

}  // namespace ludolab
