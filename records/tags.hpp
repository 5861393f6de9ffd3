#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ludolab/records/conventions.hpp"

// Tags have PGN's names, whichever format they came from.

namespace ludolab::records {

/// Keeps a result's text where it says more than who won, as `47-17` does.
inline constexpr std::string_view kRecordedResultTag = "RecordedResult";

/// Finds a tag in any letter case. Returns an empty string if it is missing.
std::string_view tag_value(std::span<const Tag> tags, std::string_view name);

/// These look a name up in any letter case, and return an empty string if it is missing.
std::string_view tag_for_alias(std::span<const TagAlias> aliases, std::string_view alias);
std::string_view alias_for_tag(std::span<const TagAlias> aliases, std::string_view tag);

/// Replaces each character that the name of a PGN tag cannot have with `_`.
std::string symbol_for_tag(std::string_view name);

inline bool holds_any_tag(std::string_view /*name*/) { return true; }

}  // namespace ludolab::records
