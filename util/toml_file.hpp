#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <toml++/toml.h>

namespace ludolab {

// What ludolab's TOML formats share. All of these throw an InputError that names the line.

std::string at_line(const toml::source_region& place, std::string_view cause);

/// Checks the keys `format` and `version`, and that there are no others but `keys`.
toml::table parse_toml(std::string_view text, std::string_view format, int newest_version,
                       std::span<const std::string> keys);

/// Checks that a table has no others.
void check_keys(const toml::table& table, std::span<const std::string> keys);

// A text, a number or a switch as a word, and a list of them. The caller adds the line.
std::string word_of(std::string_view key, const toml::node& node);
std::vector<std::string> words_of(std::string_view key, const toml::node& node);

/// In quotes, as a file would have it.
std::string toml_string(std::string_view text);

}  // namespace ludolab
