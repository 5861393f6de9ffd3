#pragma once

#include <iosfwd>
#include <memory>
#include <string>

#include "ludolab/util/temporary_file.hpp"

struct zip;

namespace ludolab {

/// Writes an uncompressed zip archive of any size with libzip. The same files give the same bytes.
/// libzip seeks in its output, which may be a pipe here, so it works in a temporary file.
class ZipWriter {
 public:
  ZipWriter();

  /// Adds the whole of an open file.
  void add(const std::string& name, FileHandle content);
  void finish(std::ostream& out);

 private:
  FileHandle output_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
};

}  // namespace ludolab
