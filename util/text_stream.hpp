#pragma once

#include <cstddef>
#include <istream>
#include <memory>
#include <string>
#include <string_view>

namespace ludolab {

/// Turns bytes of any encoding that iconv knows into UTF-8, piece by piece.
class Decoder {
 public:
  /// Throws an InputError for an unknown encoding.
  explicit Decoder(const std::string& encoding);

  /// A character that is cut short waits for the next piece. A wrong byte becomes U+FFFD.
  std::string decode(std::string_view bytes);

  [[nodiscard]] std::size_t wrong_bytes() const { return wrong_bytes_; }
  [[nodiscard]] bool is_within_a_character() const { return !waiting_.empty(); }

 private:
  std::unique_ptr<void, int (*)(void*)> converter_;
  std::string waiting_;
  std::size_t wrong_bytes_ = 0;
};

/// Reads text of any length in bounded memory, as UTF-8 without byte-order marks, and with LF for
/// each line's end. Throws an InputError at a zero byte, which no text has.
class TextStream {
 public:
  static constexpr std::size_t kLongestLine = 4 << 20;

  TextStream(std::istream& bytes, const std::string& encoding)
      : bytes_(bytes), decoder_(encoding) {}

  /// Up to `count` bytes, which stay unread. They are valid until the next call.
  std::string_view ahead(std::size_t count);
  void skip(std::size_t count);

  [[nodiscard]] bool at_end() { return ahead(1).empty(); }
  /// 0 at the end.
  char peek() { return at_end() ? '\0' : text_[place_]; }
  char take();
  /// Reads these words, in any letter case, if they are next.
  bool take(std::string_view words);
  /// The rest of the line, without its end. Throws an InputError if it is too long.
  std::string take_line();

  /// Of the next byte, from 1.
  [[nodiscard]] int line() const { return line_; }
  [[nodiscard]] bool at_line_start() const { return at_line_start_; }

 private:
  bool read_more();

  std::istream& bytes_;
  Decoder decoder_;
  std::string text_;
  std::size_t place_ = 0;
  int line_ = 1;
  bool at_line_start_ = true;  ///< but for spaces
  bool after_return_ = false;
};

}  // namespace ludolab
