#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "ludolab/core/options.hpp"
#include "ludolab/core/picture.hpp"
#include "ludolab/util/toml_section.hpp"

namespace ludolab {

// The simple values of a rule file. Each function throws an InputError for a wrong one.

inline constexpr std::size_t kLongestName = 40;
inline constexpr std::size_t kLongestSentence = 200;

inline constexpr std::string_view kNameLetters = "abcdefghijklmnopqrstuvwxyz0123456789-_";

std::string checked_name(const std::string& name);
Colour parse_colour(const std::string& word);
/// Reads one line of text, which is empty if the key is missing.
std::string read_short_text(const TomlSection& section, std::string_view key, std::size_t longest);
int read_count(const TomlSection& section, const std::string& key,
               Option::Range<std::int64_t> range);

}  // namespace ludolab
