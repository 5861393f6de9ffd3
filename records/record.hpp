#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/catalog/loaded_game.hpp"
#include "ludolab/core/game_record.hpp"
#include "ludolab/stats/ratings.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab::records {

inline constexpr std::size_t kMostRecordedMoves = 100'000;
inline constexpr std::size_t kLongestWord = 1000;
inline constexpr int kDeepestNesting = 1000;

/// A game as a file has it, before any of it is checked.
struct Record {
  struct Word {
    std::string text;  ///< a move, or several without a space
    int line;
  };

  int line = 0;  ///< where it begins or, in a binary file, its number
  std::string game;
  std::array<std::string, kMaxSeats> names;
  std::string position;
  std::vector<Word> moves;
  std::size_t name_from = SIZE_MAX;  ///< as in a Transcript
  std::optional<std::uint8_t> winners;
  std::optional<Word> flaw;  ///< the first reason why it cannot be read
  // Its place in a tournament of ludolab's, which makes the standings the same again.
  std::optional<std::int64_t> rotation;
  std::vector<int> entries;          ///< by seat, the players' places in the order of entry
  std::vector<std::string> weights;  ///< by seat, their names
  std::optional<Anchor> anchor;
  GameRecord details;  ///< the reason, and whatever else ludolab's own formats keep

  void add_move(std::string_view text, int at_line);
  void spoil(std::string cause, int at_line);
};

using RecordSink = std::function<void(Record&)>;

/// A record that is no legal game.
struct BadRecord : InputError {
  BadRecord(int at_line, const std::string& cause) : InputError(cause), line(at_line) {}

  int line;
};

/// Replays it, past any repetition, and puts in the passes that it leaves out. The result is the
/// board's where no move is left, and else the record's. It has no slot. Throws a BadRecord.
GameRecord replayed(const Record& record, const LoadedGame& game);

/// "0 2" as winners. Throws an InputError for anything but seats.
std::uint8_t parse_winners(std::string_view text);

bool has_move_number_1(std::string_view text);
/// Never in a game with chance, where any small number may be one.
bool is_a_first_move(std::string_view word, const LoadedGame& game);

bool is_othello(const LoadedGame& game);
bool is_xiangqi(const LoadedGame& game);

}  // namespace ludolab::records
