#pragma once

#include <string>
#include <string_view>
#include <vector>

// Small files of words, such as maps, that are part of a game's rules. A spec carries one whole, as
// `path{line;line}`, so that logs, saved games and other machines need no file.

namespace ludolab {

struct WordLine {
  int number = 0;
  std::vector<std::string> words;  ///< in lower case; at least one
};

/// Packs a file's text, without its comments, under a name. Commas, semicolons and bars also
/// separate words.
std::string pack_words(std::string_view name, std::string_view text);

/// Reads and packs the file at `path`, from `folder`. A value that is packed already is returned.
std::string pack_word_file(std::string_view path, std::string_view folder);

bool is_packed(std::string_view value);

/// Returns the name of a packed value, and any other value unchanged.
std::string_view without_packed_words(std::string_view value);

/// Returns the lines below the header `FORMAT 1`. Throws an InputError if there is no header.
std::vector<WordLine> unpack_words(std::string_view packed, std::string_view format);

}  // namespace ludolab
