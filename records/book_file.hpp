#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "ludolab/records/conventions.hpp"

namespace ludolab::records {

/// How much of a whole game is taken for its opening.
inline constexpr std::size_t kUsualOpeningPlies = 8;

struct BookFile {
  /// What `parse_book` reads: the file itself if that gives the same openings.
  std::string text;
  std::vector<std::string> notes;  ///< what was left out or changed
};

/// Reads the openings of a file in any format of records. Throws an InputError that names the place
/// of a bad one.
BookFile read_book_file(const std::filesystem::path& path, const GameBinding& game);

}  // namespace ludolab::records
