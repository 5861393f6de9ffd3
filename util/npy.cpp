#include "ludolab/util/npy.hpp"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdint>
#include <system_error>

#include <fmt/core.h>

namespace ludolab {
namespace {

static_assert(std::endian::native == std::endian::little);

/// The header has a fixed size, so that it can be filled in once the length is known.
constexpr std::size_t kNpyHeaderBytes = 128;

void check_io(bool succeeded) {
  if (!succeeded) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot keep an array in a temporary file");
  }
}

void write_to(const FileHandle& file, const void* bytes, std::size_t count) {
  check_io(count == 0 || std::fwrite(bytes, count, 1, file.get()) == 1);
}

void read_from(const FileHandle& file, void* bytes, std::size_t count) {
  check_io(count == 0 || std::fread(bytes, count, 1, file.get()) == 1);
}

void seek_to_start(const FileHandle& file) { check_io(std::fseek(file.get(), 0, SEEK_SET) == 0); }

std::string npy_header(const std::string& type, std::size_t items,
                       const std::vector<std::size_t>& inner) {
  constexpr std::string_view kMagicAndVersion("\x93NUMPY\1\0", 8);
  std::string dimensions;
  for (const std::size_t size : inner) {
    items /= std::max<std::size_t>(size, 1);
    dimensions += fmt::format("{}{}", dimensions.empty() ? "" : ",", size);
  }
  std::string header(kMagicAndVersion);
  header += {static_cast<char>(kNpyHeaderBytes - kMagicAndVersion.size() - 2), '\0'};
  header += fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({},{})}}", type, items,
                        dimensions);
  return header.append(kNpyHeaderBytes - 1 - header.size(), ' ') + '\n';
}

}  // namespace

NpyFile::NpyFile(std::string type, std::vector<std::size_t> inner)
    : type_(std::move(type)), inner_(std::move(inner)), buffer_(kNpyHeaderBytes, ' ') {}

void NpyFile::append_item(std::string_view bytes) {
  constexpr std::size_t kBufferBytes = 1 << 16;
  buffer_ += bytes;
  ++items_;
  if (buffer_.size() >= kBufferBytes) {
    write_to(file_, buffer_.data(), buffer_.size());
    buffer_.clear();
  }
}

FileHandle NpyFile::finish() {
  write_to(file_, buffer_.data(), buffer_.size());
  seek_to_start(file_);
  write_to(file_, npy_header(type_, items_, inner_).data(), kNpyHeaderBytes);
  seek_to_start(file_);
  return std::move(file_);
}

void NpyStrings::append(std::string_view text) {
  const auto length = static_cast<std::uint32_t>(text.size());
  write_to(unpadded_, &length, sizeof length);
  write_to(unpadded_, text.data(), length);
  width_ = std::max(width_, text.size());
  ++items_;
}

FileHandle NpyStrings::finish() {
  const FileHandle unpadded = std::move(unpadded_);
  seek_to_start(unpadded);
  NpyFile array(fmt::format("|S{}", width_));
  for (std::string item; array.size() < items_; array.append_item(item)) {
    std::uint32_t length = 0;
    read_from(unpadded, &length, sizeof length);
    item.assign(width_, '\0');
    read_from(unpadded, item.data(), length);
  }
  return array.finish();
}

}  // namespace ludolab
