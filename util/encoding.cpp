#include "ludolab/util/encoding.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <istream>

#include <fmt/core.h>
#include <iconv.h>
#include <uchardet.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

iconv_t open_converter(std::string_view encoding) {
  iconv_t converter = iconv_open("UTF-8", std::string(encoding).c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw InputError(
        fmt::format("there is no encoding {}; 'iconv -l' lists them", quote(encoding)));
  }
  return converter;
}

/// The sample starts at the first block that is not ASCII, since ASCII is no evidence.
std::string read_sample(std::istream& bytes) {
  constexpr std::size_t kBlockBytes = 1 << 16;
  std::string block;
  do {
    block = read_bytes(bytes, kBlockBytes);
  } while (!block.empty() &&
           std::all_of(block.begin(), block.end(), [](char byte) { return (byte & 0x80) == 0; }));
  return block + read_bytes(bytes, kBlockBytes);
}

}  // namespace

std::string detect_encoding(std::istream& bytes) {
  const std::string sample = read_sample(bytes);
  // Valid UTF-8 needs no detection. uchardet 0.0.7 would take it for a single-byte encoding when it
  // has only one accent, and so misread files that ludolab wrote.
  Decoder utf8(kUtf8);
  utf8.decode(sample);
  if (!utf8.found_invalid_bytes() && !(bytes.eof() && utf8.has_incomplete_character())) {
    return std::string(kUtf8);
  }
  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), sample.data(), sample.size());
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

std::string read_bytes(std::istream& bytes, std::size_t count) {
  std::string block(count, '\0');
  block.resize(bytes.read(block.data(), std::ssize(block)).gcount());
  return block;
}

Decoder::Decoder(std::string_view encoding) : converter_(open_converter(encoding), iconv_close) {}

std::string Decoder::decode(std::string_view bytes) {
  pending_ += bytes;
  std::string text(4 * pending_.size() + kReplacementCharacter.size(), '\0');
  char* in = pending_.data();
  char* out = text.data();
  std::size_t in_left = pending_.size();
  std::size_t out_left = text.size();
  while (iconv(converter_.get(), &in, &in_left, &out, &out_left) == SIZE_MAX && errno == EILSEQ &&
         in_left > 0 && out_left >= kReplacementCharacter.size()) {
    out += kReplacementCharacter.copy(out, kReplacementCharacter.size());
    out_left -= kReplacementCharacter.size();
    ++in;
    --in_left;
    found_invalid_bytes_ = true;
  }
  pending_.erase(0, pending_.size() - in_left);
  text.resize(text.size() - out_left);
  return text;
}

}  // namespace ludolab
