#pragma once

#include <span>
#include <string>
#include <string_view>

#include <toml++/toml.h>

namespace ludolab {

// What ludolab's TOML formats share. All of these throw an InputError that names the line.

std::string at_line(const toml::source_region& place, std::string_view cause);

/// Checks the keys `format` and `version`, and that there are no others but `keys`.
toml::table parse_toml(std::string_view text, std::string_view format, int newest_version,
                       std::span<const std::string> keys);

}  // namespace ludolab
