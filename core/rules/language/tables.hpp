#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/util/toml_section.hpp"

// The tables of a rule file and their keys. Each function throws an InputError that starts with the
// line.

namespace ludolab::composed {

/// The keys that a table such as "board" or "move" may have, in the standard order. For "pieces"
/// and "parameters", they are those of one entry.
const std::vector<std::string>& standard_keys(std::string_view table);

/// Returns the table `[key]`, with its keys checked.
TomlSection fixed_table(const TomlSection& file, std::string_view key);

/// Returns the tables `[[key]]`, if there are any, with their keys checked.
std::vector<TomlSection> listed_tables(const TomlSection& parent, std::string_view key,
                                       std::size_t most);

/// The names that the table `[key]` defines, if there is one, in the file's order.
std::vector<std::string> defined_names(const TomlSection& file, std::string_view key);

/// Returns the index of the one of `keys` that the section has.
int sole_key(const TomlSection& section, std::span<const std::string> keys, std::string_view owner);

}  // namespace ludolab::composed
