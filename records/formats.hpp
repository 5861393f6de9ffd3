#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/records/conventions.hpp"

namespace ludolab::records {

/// The formats that suit every game.
std::span<const Format> standard_formats();

/// The names of the formats that pass a test, such as `Format::is_readable`.
std::vector<std::string> format_names(std::span<const RegisteredFormat> formats,
                                      bool (Format::*is_wanted)() const);

/// Throws an InputError that suggests the nearest name.
const RegisteredFormat& find_format(std::span<const RegisteredFormat> formats,
                                    std::string_view name);

/// Returns the game's format of this name. Throws an InputError if it is another game's.
const Format& format_for(const GameBinding& game, std::string_view name);

/// Throws an InputError that names the kind of a file, if its first bytes show one that is not
/// read.
void refuse_unread_format(std::string_view bytes, const GameBinding& game);

/// Names the format of a text by its first lines.
std::string_view detect_format(std::string_view head, const GameBinding& game);

}  // namespace ludolab::records
