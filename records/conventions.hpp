#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/any_game.hpp"
#include "ludolab/core/game_record.hpp"
#include "ludolab/records/format.hpp"

// A game registers these to say how its community writes records. Every default suits a game
// without such customs, and every function may be null.

namespace ludolab::records {

struct PgnTag {
  std::string name;
  std::string value;
  int line = 0;  ///< where it was read
};

/// What another format calls a tag, as SGF's `EV` stands for `Event`.
struct TagAlias {
  std::string_view alias;
  std::string_view tag;
};

/// A way to write a game's moves.
struct Notation {
  std::string_view name;
  std::vector<std::string> (*write_moves)(const Entry&);
};

struct PgnConventions {
  /// The first is the default. With several, `export --notation` chooses one.
  std::span<const Notation> notations;
  std::vector<PgnTag> (*extra_tags)(const Entry&) = nullptr;
  /// A tag, in lower case, that replaces `White` where a file has it.
  std::string_view white_alias;
  /// Whether `#` after a move means mate. Otherwise it begins a comment.
  bool marks_mate = false;
  /// Whether a file whose first line opens a comment is detected as PGN.
  bool may_begin_with_comment = false;
  /// For a container that wraps PGN's move text: consumes its header and returns the fields as
  /// tags, or returns nothing if no header begins here.
  std::optional<std::vector<PgnTag>> (*take_container_header)(TextStream&) = nullptr;
  std::string_view container_end;
  /// The labels of lines such as `LABEL: value`, which stand for tags in records of plain text.
  std::span<const TagAlias> labels;
};

struct TranscriptConventions {
  /// The length of every move, if moves may be joined without spaces as in "f5d6c3". Otherwise 0.
  std::size_t joined_move_length = 0;
  std::string (*write_moves)(const Entry&) = nullptr;
  /// Whether a word begins like a move, legal or not. It tells titles and footers from bad games.
  bool (*resembles_move)(std::string_view word) = nullptr;
};

/// The position that SGF's properties AB, AW, AE and PL describe.
struct SgfSetup {
  /// A letter for each cell, row by row from `a1`: 'b', 'w' or 'e' where AB, AW or AE names it,
  /// and a space elsewhere.
  std::string cells;
  Seat to_move = 0;
};

/// Black is seat 0. The size of the board comes from `GameBinding::board_size`.
struct SgfConventions {
  int game_number = 0;                             ///< the value of GM
  std::span<const std::string_view> game_aliases;  ///< other values of GM, in lower case
  std::string_view pieces = "stones";              ///< for messages
  /// These convert between SGF's coordinates, in lower case, and the game's own.
  std::string (*read_move)(std::string_view) = nullptr;
  std::string (*write_move)(std::string_view) = nullptr;
  /// These convert between set-up properties and a position's text. Without them, every game
  /// begins at the start.
  std::string (*position_of)(const SgfSetup&) = nullptr;
  SgfSetup (*setup_of)(std::string_view position) = nullptr;
  /// Returns the winner's margin, as in `B+4`, or 0 if it is not known.
  double (*margin)(const Entry&) = nullptr;
  /// Reads RE, or a property that the generic reader does not know, in lower case. May throw an
  /// InputError to reject the game.
  void (*read_property)(std::string_view key, std::string_view value, Record&) = nullptr;
  std::string_view pass;           ///< how a pass is written
  std::span<const TagAlias> tags;  ///< the properties that are read as tags, besides SGF's own
};

struct Conventions {
  std::string_view title;  ///< the game's name in messages
  /// The formats that it has besides the standard ones. `kSgf` may be among them.
  std::span<const Format> formats;
  Seat white_seat = 0;  ///< the seat for which `1-0` is a win
  /// Returns the winners of a result that is none of `1-0`, `0-1` and `1/2-1/2`.
  std::optional<std::uint8_t> (*parse_result)(std::string_view) = nullptr;
  /// Adds the side to move to a position that leaves it out.
  std::string (*complete_position)(std::string_view position, Seat to_move) = nullptr;
  PgnConventions pgn;
  TranscriptConventions transcript;
  SgfConventions sgf;
  /// For a game that was played to its end: returns its winners if it has a tag `Komi`, and
  /// otherwise nothing. `stated` is the record's own result.
  std::optional<std::uint8_t> (*komi_winners)(const GameRecord&,
                                              std::optional<std::uint8_t> stated) = nullptr;
  std::span<const UnreadFormat> unread_formats;
};

/// All that the readers and writers know about one variant of a game.
struct GameBinding {
  const AnyGame* rules = nullptr;  ///< null only for a format that needs no rules
  std::string spec;                ///< with the options that differ from their defaults
  std::string title;               ///< the longest spec that fits on one line
  std::string full_spec;
  int board_size = 0;
  Conventions conventions;
  /// Every format of the program, so that another game's file is refused by name.
  std::span<const RegisteredFormat> all_formats;
};

}  // namespace ludolab::records
