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

/// A file's text without its comments, under a name. Commas, semicolons and bars part words too.
std::string pack_words(std::string_view name, std::string_view text);

/// Reads and packs the file at `path`, from `folder`. A value that is packed already is returned.
std::string pack_word_file(std::string_view path, std::string_view folder);

bool is_packed(std::string_view value);

/// Only the name, if the value is packed.
std::string_view without_packed_words(std::string_view value);

/// The lines below the one that says `FORMAT 1`. Throws an InputError if there is no such line.
std::vector<WordLine> unpack_words(std::string_view packed, std::string_view format);

}  // namespace ludolab
