#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/game_record.hpp"
#include "ludolab/core/transcript.hpp"
#include "ludolab/records/conventions.hpp"
#include "ludolab/stats/ratings.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::records {

inline constexpr std::size_t kMostRecordedMoves = 100'000;
inline constexpr std::size_t kLongestName = 1000;
/// A word may be a whole game's moves.
inline constexpr std::size_t kLongestWord = 20'000;
inline constexpr std::size_t kLongestTag = 10'000;
inline constexpr std::size_t kMostTags = 1000;
inline constexpr int kDeepestNesting = 1000;

/// A game as it was read from a file, before it is checked against the rules.
struct Record {
  using Word = WrittenMove;

  int line = 0;  ///< where it begins or, in a binary file, its number
  std::string game;
  std::array<std::string, kMaxSeats> names;
  std::string position;
  std::vector<Word> moves;
  std::size_t name_from = SIZE_MAX;  ///< from this word on, one that is no move begins a name
  std::vector<PlyRecord> searches;   ///< by word, up to the last whose comment gave one
  std::size_t book_moves = 0;        ///< the first words, which comments mark as the opening
  std::optional<std::uint8_t> winners;
  std::optional<Word> error;  ///< the first reason why it cannot be read
  // ludolab's own exports keep these, so that an import has the same standings.
  std::optional<std::int64_t> rotation;
  std::vector<int> entries;          ///< by seat, the players' places in the order of entry
  std::vector<std::string> weights;  ///< by seat, the name of each player's weights
  std::optional<Anchor> anchor;
  GameRecord details;  ///< the reason, the tags, and whatever else ludolab's own formats keep

  std::string result_text;                 ///< as the file has it
  std::vector<std::string> operations;     ///< of EPD or OBF, which may hold a problem's answer
  std::vector<std::string> notes;          ///< what was left out or changed, each said once
  bool has_fixed_coordinates = false;      ///< its format allows no other way to name cells
  bool prefers_other_coordinates = false;  ///< its file has them
  bool is_game = true;                     ///< if not, it only has a note on text between games

  void add_move(std::string_view text, int at_line, std::optional<Seat> mover = {});
  /// Keeps a tag, unless its value is empty or only stands in for one, as `????.??.??` does.
  void add_tag(std::string_view name, std::string_view value);
  void note(std::string_view what);
  /// Marks the record as unreadable. Only the first cause is kept.
  void reject(std::string cause, int at_line);
};

/// The error for a record that is not a legal game.
using BadRecord = WrongMove;

/// Plays a record's moves, even past a repetition, and inserts the passes that it omits. The record
/// gets a note if they have other coordinates, and a tag for a name after them. Throws a BadRecord.
Line play_record(Record& record, const GameBinding& game);

/// Checks a record by replaying it, even past a repetition. The rules decide the result where no
/// move is left, and otherwise the record does. The game's slot is left empty. Throws a BadRecord.
GameRecord replay_record(Record& record, const GameBinding& game);

bool has_move_number_1(std::string_view text);
/// Whether a word is, or begins with, a legal first move. It is false in a game with chance, where
/// any small number may be a move.
bool is_a_first_move(std::string_view word, const GameBinding& game);

/// Whether a line of a file is a title, a footer or a horizontal rule, rather than moves. It is
/// false for all but rules in a game that does not say what its moves look like.
bool is_prose(std::string_view line, const GameBinding& game);

}  // namespace ludolab::records
