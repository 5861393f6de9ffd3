#include "ludolab/util/zip.hpp"

#include <array>
#include <cerrno>
#include <new>
#include <ostream>
#include <stdexcept>
#include <system_error>
#include <tuple>

#include <zip.h>

namespace ludolab {
namespace {

/// libzip's callback for an archive that starts empty and is written to an open file.
zip_int64_t serve_zip_output(void* state, void* data, zip_uint64_t size, zip_source_cmd_t command) {
  auto* const file = static_cast<std::FILE*>(state);
  switch (command) {
    case ZIP_SOURCE_SUPPORTS:
      return ZIP_SOURCE_SUPPORTS_WRITABLE;
    case ZIP_SOURCE_STAT:
      zip_stat_init(static_cast<zip_stat_t*>(data));
      return sizeof(zip_stat_t);
    case ZIP_SOURCE_WRITE:
      return std::fwrite(data, 1, size, file) == size ? static_cast<zip_int64_t>(size) : -1;
    case ZIP_SOURCE_SEEK_WRITE: {
      const auto& seek = *static_cast<zip_source_args_seek_t*>(data);
      return fseeko(file, seek.offset, seek.whence);
    }
    case ZIP_SOURCE_TELL_WRITE:
      return ftello(file);
    case ZIP_SOURCE_COMMIT_WRITE:
      return std::fflush(file);
    case ZIP_SOURCE_ERROR: {
      zip_error_t error;
      zip_error_init(&error);
      zip_error_set(&error, ZIP_ER_WRITE, errno);
      return zip_error_to_data(&error, data, size);
    }
    default:
      return 0;
  }
}

zip_t* open_archive(std::FILE* output) {
  zip_source_t* const source = zip_source_function_create(serve_zip_output, output, nullptr);
  zip_t* const archive = source == nullptr
                             ? nullptr
                             : zip_open_from_source(source, ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  if (archive == nullptr) {
    zip_source_free(source);
    throw std::bad_alloc();
  }
  return archive;
}

void check_zip(bool succeeded, zip_t* archive) {
  if (!succeeded) {
    throw std::runtime_error(std::string("cannot build the archive in a temporary file: ") +
                             zip_strerror(archive));
  }
}

}  // namespace

ZipWriter::ZipWriter()
    : output_(open_temporary_file()), archive_(open_archive(output_.get()), zip_discard) {}

void ZipWriter::add(const std::string& name, FileHandle content) {
  constexpr zip_uint16_t kFirstDayOf1980 = 0x21;
  zip_t* const archive = archive_.get();
  std::rewind(content.get());
  zip_source_t* const source = zip_source_filep(archive, content.get(), 0, -1);
  check_zip(source != nullptr, archive);
  std::ignore = content.release();  // The source closes it.
  const zip_int64_t index = zip_file_add(archive, name.c_str(), source, 0);
  if (index < 0) {
    zip_source_free(source);
  }
  check_zip(index >= 0 && zip_set_file_compression(archive, index, ZIP_CM_STORE, 0) == 0 &&
                zip_file_set_dostime(archive, index, 0, kFirstDayOf1980, 0) == 0,
            archive);
}

void ZipWriter::finish(std::ostream& out) {
  check_zip(zip_close(archive_.get()) == 0, archive_.get());
  std::ignore = archive_.release();  // zip_close has freed it.
  std::rewind(output_.get());
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), output_.get())) {
    out.write(block.data(), static_cast<std::streamsize>(count));
  }
  if (std::ferror(output_.get()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot read a temporary file");
  }
}

}  // namespace ludolab
