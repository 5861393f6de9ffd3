#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace ludolab {

struct CodePoint {
  char32_t value;
  std::size_t bytes;  ///< its length in UTF-8
};

/// Decodes the first character, or returns nothing if `text` does not begin with valid UTF-8.
std::optional<CodePoint> first_code_point(std::string_view text);

/// Converts to Unicode's normalization form C (NFC), so that names which look equal are equal.
/// Text that is not UTF-8 is returned unchanged.
std::string normalised(std::string_view text);

}  // namespace ludolab
