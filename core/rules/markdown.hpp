#pragma once

#include <string>
#include <string_view>

#include "ludolab/util/text.hpp"

// The blocks of a page of rules.

namespace ludolab::markdown {

inline constexpr std::size_t kWidth = 80;

/// It begins with a blank line.
inline std::string paragraph(std::string_view text) { return '\n' + wrap(text, kWidth) + '\n'; }

/// An item of a list that lies within `depth` others.
inline std::string bullet(std::string_view text, std::size_t depth = 0) {
  const std::string margin(2 * depth, ' ');
  return margin + "- " + wrap(text, kWidth - 2 - margin.size(), margin + "  ") + '\n';
}

}  // namespace ludolab::markdown
