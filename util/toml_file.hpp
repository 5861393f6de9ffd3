#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <toml++/toml.h>

namespace ludolab {

// These functions serve all of ludolab's TOML formats. They throw an InputError that names the
// line.

std::string at_line(const toml::source_region& place, std::string_view cause);

/// Checks the keys `format` and `version`.
toml::table parse_toml(std::string_view text, std::string_view format, int newest_version);
/// Also checks that there are no other keys but `keys`.
toml::table parse_toml(std::string_view text, std::string_view format, int newest_version,
                       std::span<const std::string> keys);

/// Checks that a table has no keys but `keys`.
void check_keys(const toml::table& table, std::span<const std::string> keys);

// These convert a string, a number or a boolean, or a list of them, to text. Their errors name no
// line, so the caller adds it.
std::string word_of(std::string_view key, const toml::node& node);
std::vector<std::string> words_of(std::string_view key, const toml::node& node);

/// Quotes and escapes text as a TOML string.
std::string toml_string(std::string_view text);

}  // namespace ludolab
