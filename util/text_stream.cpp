#include "ludolab/util/text_stream.hpp"

#include <algorithm>
#include <climits>
#include <istream>
#include <utility>

#include <fmt/core.h>

#include "ludolab/util/error.hpp"
#include "ludolab/util/text.hpp"

namespace ludolab {

bool TextStream::read_more() {
  const std::string block = read_bytes(bytes_, 1 << 16);
  text_.erase(0, std::exchange(place_, 0));
  for (const char byte : decoder_.decode(block)) {
    if (byte == '\0') {
      throw InputError(
          "it has zero bytes, so it is not text, or is UTF-16 without a byte-order mark");
    }
    if (!std::exchange(after_return_, byte == '\r') || byte != '\n') {
      text_ += byte == '\r' ? '\n' : byte;
    }
    // Concatenated files may each bring a byte-order mark.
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
