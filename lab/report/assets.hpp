#pragma once

#include <string_view>

namespace ludolab {

/// The text of the style sheet or the script that every report embeds, by its path in the tree.
std::string_view report_asset(std::string_view path);

}  // namespace ludolab
