#pragma once

#include <string_view>

namespace ludolab {

/// Returns the bytes of a file that catalog/CMakeLists.txt embeds, given its path in the source
/// tree. They are empty if no such file is embedded.
std::string_view embedded_file(std::string_view path);

}  // namespace ludolab
