#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ludolab {

/// The columns that UTF-8 text takes in a terminal: two for a Chinese character, and none for a
/// combining accent.
std::size_t display_width(std::string_view text);

// These fit `text` in `width` columns by putting an ellipsis in place of its end or its middle.
std::string elide_end(std::string_view text, std::size_t width);
std::string elide_middle(std::string_view text, std::size_t width);

}  // namespace ludolab
