#pragma once

#include <string_view>

namespace ludolab {

/// The style sheet or the script that reports embed, by its path in the source tree.
std::string_view report_asset(std::string_view path);

}  // namespace ludolab
