#include "ludolab/util/text_stream.hpp"

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdint>
#include <utility>

#include <fmt/format.h>
#include <iconv.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {
namespace {

iconv_t open_converter(const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw InputError(
        fmt::format("there is no encoding {}; 'iconv -l' lists them", quote(encoding)));
  }
  return converter;
}

}  // namespace

Decoder::Decoder(const std::string& encoding) : converter_(open_converter(encoding), iconv_close) {}

std::string Decoder::decode(std::string_view bytes) {
  constexpr std::string_view kReplacement = "\xef\xbf\xbd";
  waiting_ += bytes;
  std::string text(4 * waiting_.size() + kReplacement.size(), '\0');
  char* in = waiting_.data();
  char* out = text.data();
  std::size_t in_left = waiting_.size();
  std::size_t out_left = text.size();
  while (iconv(converter_.get(), &in, &in_left, &out, &out_left) == SIZE_MAX && errno == EILSEQ &&
         in_left > 0 && out_left >= kReplacement.size()) {
    out = std::ranges::copy(kReplacement, out).out;
    out_left -= kReplacement.size();
    ++in;
    --in_left;
    ++wrong_bytes_;
  }
  waiting_.erase(0, waiting_.size() - in_left);
  text.resize(text.size() - out_left);
  return text;
}

bool TextStream::read_more() {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  std::string block(1 << 16, '\0');
  block.resize(bytes_.read(block.data(), std::ssize(block)).gcount());
  text_.erase(0, std::exchange(place_, 0));
  for (const char byte : decoder_.decode(block)) {
    if (byte == '\0') {
      throw InputError("it has zero bytes, so it is no text");
    }
    if (!std::exchange(after_return_, byte == '\r') || byte != '\n') {
      text_ += byte == '\r' ? '\n' : byte;
    }
    // Files that were joined have one each.
    if (byte == kByteOrderMark.back() && text_.ends_with(kByteOrderMark)) {
      text_.resize(text_.size() - kByteOrderMark.size());
    }
  }
  return !block.empty();
}

std::string_view TextStream::ahead(std::size_t count) {
  while (text_.size() - place_ < count && !bytes_.eof() && read_more()) {
  }
  return std::string_view(text_).substr(place_, count);
}

void TextStream::skip(std::size_t count) {
  for (const char byte : ahead(count)) {
    line_ += byte == '\n' && line_ < INT_MAX ? 1 : 0;
    at_line_start_ = byte == '\n' || (at_line_start_ && (byte == ' ' || byte == '\t'));
    ++place_;
  }
}

char TextStream::take() {
  const char byte = peek();
  skip(1);
  return byte;
}

bool TextStream::take(std::string_view words) {
  const bool is_next = equal_ignoring_case(ahead(words.size()), words);
  skip(is_next ? words.size() : 0);
  return is_next;
}

std::string TextStream::take_line() {
  std::string text;
  while (!at_end() && peek() != '\n') {
    const std::string_view more = ahead(4096);
    const std::size_t length = std::min(more.find('\n'), more.size());
    text += more.substr(0, length);
    skip(length);
    if (text.size() > kLongestLine) {
      throw InputError(
          fmt::format("line {} is longer than the limit of {} bytes", line_, kLongestLine));
    }
  }
  skip(1);
  return text;
}

}  // namespace ludolab
