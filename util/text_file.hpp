#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace ludolab {

/// Throws an InputError if the file cannot be read or holds more than `max_bytes`.
std::string read_binary_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Reads a whole file and converts it to UTF-8 without a byte-order mark.
/// `encoding` receives the name of the encoding that was detected.
std::string read_text_file(const std::filesystem::path& path, std::size_t max_bytes,
                           std::string* encoding = nullptr);

/// Returns a 64-bit hash of the file's bytes in hexadecimal. Logs store it, so it must not change.
std::string hash_of_file(const std::filesystem::path& path);

/// Throws an InputError if `write_text_file` could not write there. Call it before long work.
void check_writable(const std::filesystem::path& path);

/// Writes beside `path` and then renames, so that a kill never leaves half a file. A file
/// that is replaced keeps its permissions.
void write_text_file(const std::filesystem::path& path, std::string_view text);

}  // namespace ludolab
