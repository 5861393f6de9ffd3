#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ludolab/core/game_record.hpp"

// The comments that cutechess and fastchess put after each move, such as `{+0.31/12 0.050s}`.

namespace ludolab::records {

/// Returns the text between the braces: the mover's score, the depth and the time.
std::string write_search_comment(const PlyRecord& ply, int seats);

struct SearchComment {
  PlyRecord search;  ///< without its move
  bool is_book = false;
  bool has_more = false;  ///< than `search` holds, such as the time left or the game's ending
};

/// Reads the text between the braces. Returns nothing for any other kind of comment.
std::optional<SearchComment> read_search_comment(std::string_view text, int seats);

}  // namespace ludolab::records
