#include "ludolab/util/text_file.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <sstream>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "ludolab/util/encoding.hpp"
#include "ludolab/util/error.hpp"
#include "ludolab/util/random.hpp"
#include "ludolab/util/temporary_file.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

namespace fs = std::filesystem;

std::string failure(std::string_view action, const fs::path& path, int error = errno) {
  return fmt::format("cannot {} {}: {}", action, quote(path.string()),
                     std::generic_category().message(error));
}

template <class Visit>
void for_each_block(const fs::path& path, Visit visit) {
  const FileHandle file(std::fopen(path.c_str(), "rbe"));
  if (!file) {
    throw InputError(failure("read", path));
  }
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    visit(std::string_view(block.data(), count));
  }
  if (std::ferror(file.get()) != 0) {
    throw InputError(failure("read", path));
  }
}

std::string to_utf8(std::string bytes, const std::string& encoding, const fs::path& path) {
  // Without an answer the bytes stay as they are: they may well be only in comments.
  if (encoding == kUtf8 || encoding.empty()) {
    return bytes;
  }
  Decoder decoder(encoding);
  std::string text = decoder.decode(bytes);
  if (is_unicode(encoding) &&
      (decoder.found_invalid_bytes() || decoder.has_incomplete_character())) {
    throw InputError(fmt::format("{} begins as {} but is not", quote(path.string()), encoding));
  }
  return text;
}

/// Renaming over a device or a pipe would replace it, so those are written in place.
bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

/// Creates the file that will replace `target`, with its permissions and, if allowed, its group.
FileHandle open_replacement(const fs::path& partial, const fs::path& target) {
  constexpr mode_t kPermissions = 07777;
  struct stat old {};
  const bool replaces = stat(target.c_str(), &old) == 0;
  fs::remove(partial);
  const int descriptor =
      open(partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
  if (descriptor >= 0 && replaces) {
    // Another group must not inherit what the old one was allowed.
    const bool keeps_group = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                             fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) == 0;
    fchmod(descriptor, old.st_mode & kPermissions & ~(keeps_group ? 0 : S_IRWXG));
  }
  return FileHandle(descriptor < 0 ? nullptr : fdopen(descriptor, "wb"));
}

void write_whole(const FileHandle& file, std::string_view text, bool to_disk) {
  if (!file || std::fwrite(text.data(), 1, text.size(), file.get()) != text.size() ||
      std::fflush(file.get()) != 0 || (to_disk && fsync(fileno(file.get())) != 0)) {
    throw std::system_error(errno, std::generic_category());
  }
}

}  // namespace

std::string read_binary_file(const fs::path& path, std::size_t max_bytes) {
  std::string bytes;
  for_each_block(path, [&](std::string_view block) {
    bytes += block;
    if (bytes.size() > max_bytes) {
      throw InputError(
          fmt::format("{} is larger than the limit of {} bytes", quote(path.string()), max_bytes));
    }
  });
  return bytes;
}

std::string read_text_file(const fs::path& path, std::size_t max_bytes, std::string* encoding) {
  std::string text = read_binary_file(path, max_bytes);
  std::istringstream bytes(text);
  const std::string detected = detect_encoding(bytes);
  if (encoding != nullptr) {
    *encoding = detected;
  }
  text = to_utf8(std::move(text), detected, path);
  text.erase(0, text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  return text;
}

std::string hash_of_file(const fs::path& path) {
  std::uint64_t hash = 0;
  for_each_block(path, [&](std::string_view block) {
    for (std::uint64_t word = 0; block.size() >= sizeof word; block.remove_prefix(sizeof word)) {
      std::memcpy(&word, block.data(), sizeof word);
      hash = combine(hash, word);
    }
    hash = combine(hash, hash_text(block));
  });
  return fmt::format("{:016x}", hash);
}

void check_writable(const fs::path& path) {
  std::error_code ignored;
  if (!path.has_filename() || fs::is_directory(path, ignored)) {
    throw InputError(failure("write", path, EISDIR));
  }
  const fs::path target = is_stream(path) ? path : fs::absolute(path).parent_path() / "";
  if (access(target.c_str(), W_OK) != 0 ||
      (fs::exists(path, ignored) && access(path.c_str(), W_OK) != 0)) {
    throw InputError(failure("write", path));
  }
}

void write_text_file(const fs::path& path, std::string_view text) {
  fs::path partial;
  try {
    if (is_stream(path)) {
      write_whole(FileHandle(std::fopen(path.c_str(), "wbe")), text, false);
      return;
    }
    fs::path target = fs::weakly_canonical(path);
    // weakly_canonical does not follow a link whose target doesn't exist yet.
    while (fs::is_symlink(target)) {
      target = fs::weakly_canonical(target.parent_path() / fs::read_symlink(target));
    }
    partial = fmt::format("{}.{}.partial", target.string(), getpid());
    write_whole(open_replacement(partial, target), text, true);
    fs::rename(partial, target);
  } catch (const std::system_error& error) {
    std::error_code ignored;
    fs::remove(partial, ignored);
    throw std::runtime_error(failure("write", path, error.code().value()));
  }
}

}  // namespace ludolab
