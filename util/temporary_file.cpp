#include "ludolab/util/temporary_file.hpp"

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

#include "ludolab/util/text.hpp"

namespace ludolab {

FileHandle open_temporary_file() {
  const char* const chosen = std::getenv("TMPDIR");
  const std::string folder = chosen == nullptr || *chosen == '\0' ? P_tmpdir : chosen;
  std::string name = folder + "/ludolab-XXXXXX";
  const int descriptor = mkostemp(name.data(), O_CLOEXEC);
  FileHandle file(descriptor < 0 || unlink(name.c_str()) != 0 ? nullptr
                                                              : fdopen(descriptor, "w+b"));
  if (!file) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot make a temporary file in " + quote(folder));
  }
  return file;
}

}  // namespace ludolab
