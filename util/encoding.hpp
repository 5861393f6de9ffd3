#pragma once

#include <cstddef>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

// This is the one place where bytes become text: uchardet names the encoding, and iconv converts.

namespace ludolab {

inline constexpr std::string_view kUtf8 = "UTF-8";
inline constexpr std::string_view kReplacementCharacter = "\xef\xbf\xbd";
inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

/// Reads a sample of the bytes and returns iconv's name for their encoding, or an empty string if
/// uchardet cannot tell.
std::string detect_encoding(std::istream& bytes);

/// Detection is certain of these encodings, and may be wrong about any other.
inline bool is_unicode(std::string_view encoding) { return encoding.starts_with("UTF"); }

/// Reads up to `count` bytes. The result is shorter only at the end of the stream.
std::string read_bytes(std::istream& bytes, std::size_t count);

/// Converts any encoding that iconv knows to UTF-8, one block at a time.
class Decoder {
 public:
  /// Throws an InputError for an unknown encoding.
  explicit Decoder(std::string_view encoding);

  /// An incomplete last character is kept for the next call. An invalid byte becomes U+FFFD.
  std::string decode(std::string_view bytes);

  [[nodiscard]] bool found_invalid_bytes() const { return found_invalid_bytes_; }
  [[nodiscard]] bool has_incomplete_character() const { return !pending_.empty(); }

 private:
  std::unique_ptr<void, int (*)(void*)> converter_;
  std::string pending_;
  bool found_invalid_bytes_ = false;
};

}  // namespace ludolab
