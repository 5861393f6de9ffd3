#include "ludolab/util/npz.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include <fmt/format.h>

#include "ludolab/util/error.hpp"

namespace ludolab {
namespace {

static_assert(std::endian::native == std::endian::little);

std::string little_endian(std::uint64_t number, std::size_t bytes) {
  return {std::bit_cast<std::array<char, 8>>(number).data(), bytes};
}

std::uint32_t continue_crc32(std::uint32_t crc, std::string_view bytes) {
  static constexpr auto kRemainders = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
      table[byte] = byte;
      for (int bit = 0; bit < 8; ++bit) {
        table[byte] = (table[byte] >> 1) ^ ((table[byte] & 1) != 0 ? 0xedb88320 : 0);
      }
    }
    return table;
  }();
  crc = ~crc;
  for (const char byte : bytes) {
    crc = kRemainders[(crc ^ static_cast<unsigned char>(byte)) & 0xff] ^ (crc >> 8);
  }
  return ~crc;
}

std::string npy_header(const std::string& type, std::size_t items,
                       std::span<const std::size_t> inner) {
  constexpr std::size_t kAlignment = 64;
  constexpr std::string_view kMagicAndVersion("\x93NUMPY\1\0", 8);
  for (const std::size_t size : inner) {
    items /= std::max<std::size_t>(size, 1);
  }
  std::string text = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({},{})}}",
                                 type, items, fmt::join(inner, ","));
  const std::size_t used = kMagicAndVersion.size() + 2 + text.size() + 1;
  text.append((kAlignment - used % kAlignment) % kAlignment, ' ') += '\n';
  return std::string(kMagicAndVersion) + little_endian(text.size(), 2) + text;
}

}  // namespace

void NpzWriter::add_texts(std::string_view name, std::span<const std::string> texts) {
  std::size_t width = 1;
  for (const std::string& text : texts) {
    width = std::max(width, text.size());
  }
  std::string bytes;
  for (const std::string& text : texts) {
    bytes.append(text).append(width - text.size(), '\0');
  }
  add_array(name, fmt::format("|S{}", width), texts.size(), {}, bytes);
}

void NpzWriter::add_array(std::string_view name, const std::string& type, std::size_t items,
                          std::span<const std::size_t> inner, std::string_view bytes) {
  constexpr std::uint64_t kLargestArchive = 4'000'000'000;
  constexpr int kZipVersion = 20;
  constexpr int kFirstDay = 0x21;  // of 1980: the same data give the same bytes
  const std::string header = npy_header(type, items, inner);
  const std::string file = fmt::format("{}.npy", name);
  const std::uint64_t size = header.size() + bytes.size();
  if (written_ + size > kLargestArchive) {
    throw InputError("the arrays exceed the limit of 4 GB; export the positions as CSV");
  }
  // The fields that a file's own header shares with its entry in the directory.
  const std::string fields =
      little_endian(kZipVersion, 2) + little_endian(0, 6) + little_endian(kFirstDay, 2) +
      little_endian(continue_crc32(continue_crc32(0, header), bytes), 4) + little_endian(size, 4) +
      little_endian(size, 4) + little_endian(file.size(), 2) + little_endian(0, 2);
  directory_ += "PK\1\2" + little_endian(kZipVersion, 2) + fields + std::string(10, '\0') +
                little_endian(written_, 4) + file;
  const std::string start = "PK\3\4" + fields + file;
  out_ << start << header << bytes;
  written_ += start.size() + size;
  ++files_;
}

void NpzWriter::finish() {
  out_ << directory_ << "PK\5\6" << little_endian(0, 4) << little_endian(files_, 2)
       << little_endian(files_, 2) << little_endian(directory_.size(), 4)
       << little_endian(written_, 4) << little_endian(0, 2);
}

}  // namespace ludolab
