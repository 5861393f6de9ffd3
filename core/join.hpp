#pragma once

#include <string>
#include <string_view>
#include <type_traits>

#include <fmt/core.h>

namespace ludolab {

/// Joins texts or numbers. It stands in for fmt::join, which takes seconds to compile.
template <class Items>
std::string join_items(const Items& items, std::string_view separator) {
  std::string text;
  for (std::string_view before; const auto& item : items) {
    text += before;
    if constexpr (std::is_convertible_v<decltype(item), std::string_view>) {
      text += item;
    } else {
      text += fmt::format("{}", item);
    }
    before = separator;
  }
  return text;
}

}  // namespace ludolab
