#pragma once

#include <string_view>

namespace ludolab {

/// The text of a file that catalog/CMakeLists.txt builds into the program, by its path in the tree.
/// It is empty if there is none.
std::string_view embedded_file(std::string_view path);

}  // namespace ludolab
