#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>

#include "ludolab/util/encoding.hpp"

namespace ludolab {

/// Reads text of any length in bounded memory, as UTF-8 without byte-order marks, and with LF for
/// each line's end. Throws an InputError at a zero byte, which no text has.
class TextStream {
 public:
  static constexpr std::size_t kLongestLine = 4 << 20;

  TextStream(std::istream& bytes, std::string_view encoding) : bytes_(bytes), decoder_(encoding) {}

  /// Looks ahead by up to `count` bytes without consuming them. The view lasts until the next call.
  std::string_view ahead(std::size_t count);
  void skip(std::size_t count);

  [[nodiscard]] bool at_end() { return ahead(1).empty(); }
  /// Returns the next byte, or 0 at the end.
  char peek() { return at_end() ? '\0' : text_[place_]; }
  char take();
  /// Reads these words, in any letter case, if they are next.
  bool take(std::string_view words);
  /// The rest of the line, without its end. Throws an InputError if it is too long.
  std::string take_line();

  /// The line number of the next byte, counted from 1.
  [[nodiscard]] int line() const { return line_; }
  [[nodiscard]] bool at_line_start() const { return at_line_start_; }

 private:
  bool read_more();

  std::istream& bytes_;
  Decoder decoder_;
  std::string text_;
  std::size_t place_ = 0;
  int line_ = 1;
  bool at_line_start_ = true;  ///< only spaces have been read on this line
  bool after_return_ = false;
};

}  // namespace ludolab
