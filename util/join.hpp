#pragma once

#include <string>
#include <string_view>

#include <fmt/core.h>

namespace ludolab {

/// Formats each item and joins them. fmt::join would need fmt/format.h, which is slow to compile.
template <class Items>
std::string join(const Items& items, std::string_view separator, std::string_view format = "{}") {
  std::string text;
  for (std::string_view before; const auto& item : items) {
    text.append(before).append(fmt::format(fmt::runtime(format), item));
    before = separator;
  }
  return text;
}

}  // namespace ludolab
