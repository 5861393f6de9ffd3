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
};

/// A line of a book is an opening's moves, or a position; `#` and `;` begin a comment.
/// Throws an InputError that names the line.
std::vector<Opening> parse_book(const AnyGame& game, std::string_view text);

/// The text of a book file, with `origin` as a comment.
std::string book_text(const AnyGame& game, std::span<const std::vector<AnyMove>> openings,
                      std::string_view origin);

}  // namespace ludolab
