#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/line.hpp"

namespace ludolab {

inline constexpr std::size_t kLargestBook = 64 << 20;

/// How a game begins before the agents take over.
struct Opening {
  std::string position;  ///< empty for the game's own start
  std::vector<AnyMove> moves;

  friend bool operator==(const Opening&, const Opening&) = default;
};

/// Throws an InputError if the game is over after the line.
Opening opening_of(const Line& line);

/// Reads a book as ludolab writes it and as a log stores it: a line is an opening's moves, a
/// position or both, and `#` and `;` begin a comment. Throws an InputError that names the line.
std::vector<Opening> parse_book(const AnyGame& game, std::string_view text);

/// Whether the text begins with the line that gives a book's version.
bool has_book_heading(std::string_view text);

/// Writes an opening as a line of a book, with the line's end.
std::string book_line(const AnyGame& game, const Opening& opening);

/// The text of a book file, with `origin` as a comment.
std::string book_text(const AnyGame& game, std::span<const std::vector<AnyMove>> openings,
                      std::string_view origin);

}  // namespace ludolab
