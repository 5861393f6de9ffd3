#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace ludolab {

/// Reads a little-endian number of up to four bytes.
inline std::uint32_t number_at(std::string_view bytes, std::size_t at, std::size_t size) {
  std::uint32_t number = 0;
  for (std::size_t index = size; index-- > 0;) {
    number = number << 8 | static_cast<unsigned char>(bytes[at + index]);
  }
  return number;
}

}  // namespace ludolab
