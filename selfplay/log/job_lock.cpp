#include "ludolab/selfplay/log/job_lock.hpp"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/random.hpp"
#include "ludolab/util/sqlite.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {

JobLock::JobLock(const std::filesystem::path& log, std::string_view key)
    : log_(log), descriptor_(open(log.c_str(), O_RDWR | O_CLOEXEC)) {
  // SQLite's own locks are at 1 GiB.
  constexpr std::uint64_t kFirstByte = std::uint64_t{1} << 48U;
  struct flock byte {};
  byte.l_type = F_WRLCK;
  byte.l_start = static_cast<off_t>(kFirstByte + hash_text(key) % kFirstByte);
  byte.l_len = 1;
  if (descriptor_ >= 0 && fcntl(descriptor_, F_OFD_SETLK, &byte) == 0) {
    return;
  }
  const int error = errno;
  if (descriptor_ >= 0) {
    close(descriptor_);
  }
  throw InputError(
      descriptor_ >= 0 && (error == EAGAIN || error == EACCES)
          ? fmt::format("another process is already doing this work in log {}", quote(log.string()))
          : fmt::format("cannot lock log {}: {}", quote(log.string()),
                        std::generic_category().message(error)));
}

JobLock::~JobLock() { close(descriptor_); }

void JobLock::check_in_place() const {
  struct stat locked {};
  struct stat present {};
  if (fstat(descriptor_, &locked) != 0 || stat(log_.c_str(), &present) != 0 ||
      locked.st_ino != present.st_ino) {
    throw sqlite::FileGone(quote(log_.string()));
  }
}

}  // namespace ludolab
