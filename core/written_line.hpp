#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/any_game.hpp"

// Splits one line of text into a position, moves and remarks. Flags, books, problem sets and
// records all come through here; core/transcript.hpp then plays the moves.

namespace ludolab {

struct WrittenMove {
  std::string text;           ///< a move, or several without a space
  int line = 0;               ///< in its file
  std::optional<Seat> mover;  ///< where the record says whose move it is
};

struct WrittenLine {
  /// Nothing if the line names no position, and an empty string for `startpos`.
  std::optional<std::string> position;
  std::vector<WrittenMove> moves;
  std::size_t name_from = SIZE_MAX;  ///< from here on, a word that is no move begins a name
  std::vector<std::string> results;  ///< the numbers and scores that follow the moves
  /// What stands between semicolons: EPD's operations, OBF's scores, or remarks.
  std::vector<std::string> operations;
  bool has_comment = false;

  [[nodiscard]] bool is_blank() const { return !position && moves.empty(); }
};

/// Reads `[POSITION] [moves] MOVE...`. The position may be `startpos`, follow `position` and `fen`,
/// and have EPD's operations or, as Edax writes them, a semicolon and moves after it. `#`, `%` and
/// `//` begin a comment. It checks nothing: a wrong position or move is left for the replay.
WrittenLine split_line(const AnyGame& game, std::string_view text);

/// Like `split_line`, for a text that is known to begin with a position.
WrittenLine split_position(const AnyGame& game, std::string_view text);

/// Like `split_line`, for a text that is known to have no position.
WrittenLine split_moves(const AnyGame& game, std::string_view text);

/// Returns a word without its move number and marks, as `f5` for `1.f5!`. The result is empty for
/// a word that is only a number or an annotation.
std::string_view move_in_word(const AnyGame& game, std::string_view word);

/// Whether a word is, or begins with, a legal first move.
bool begins_with_a_first_move(const AnyGame& game, std::string_view word);

/// Whether the game's own spelling of a first move has any of these characters.
bool spells_moves_with(const AnyGame& game, std::string_view characters);

/// Whether a letter is followed by a digit anywhere in the word.
bool names_a_cell(std::string_view word);

/// Whether the word is `pass`, `PA`, `PS` or `--`, in either letter case.
bool is_a_pass(std::string_view word);

/// The most bytes that a move may have if it is joined to others.
inline constexpr std::size_t kLongestJoinedMove = 12;

}  // namespace ludolab
