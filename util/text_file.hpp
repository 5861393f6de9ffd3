#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace ludolab {

/// A whole file as UTF-8, without its byte-order mark. UTF-16 with a mark is converted.
/// Throws an InputError if it cannot be read or holds more than `max_bytes`.
std::string read_text_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Sixteen hexadecimal digits that change with the bytes of any file.
std::string hash_of_file(const std::filesystem::path& path);

/// Throws an InputError if `write_text_file` could not write there: a check to make before work.
void check_writable(const std::filesystem::path& path);

/// Writes beside `path` and then renames, so that a kill never leaves half a file. A file
/// that is replaced keeps its permissions.
void write_text_file(const std::filesystem::path& path, std::string_view text);

}  // namespace ludolab
