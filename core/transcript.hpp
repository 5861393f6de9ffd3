#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "ludolab/core/line.hpp"
#include "ludolab/core/written_line.hpp"
#include "ludolab/util/error.hpp"

namespace ludolab {

// Plays moves as people and other programs write them. A pass is also `PA`, `PS` or `--`, and a
// forced pass may be left out. The functions throw an InputError that names a wrong move.

void play_written_move(Line& line, std::string_view move);

/// The error for a wrong move, with its line in its file.
struct WrongMove : InputError {
  WrongMove(int at_line, const std::string& cause) : InputError(cause), line(at_line) {}

  int line;
};

struct Leniency {
  /// Moves may follow an ending that perft ignores, such as a repetition, and passes any ending.
  bool past_the_end = false;
  /// If the moves are not all legal, they are all read in the game's other coordinates.
  bool other_coordinates = true;
  /// The other coordinates are tried first, since the moves' file has them.
  bool prefers_other_coordinates = false;
};

struct PlayedLine {
  Line line;
  std::string name;  ///< the words after the moves
  bool has_other_coordinates = false;
};

/// Plays words, each of which may be several moves, as in "f5d6c3". From `name_from` on, a word
/// that is no legal move begins the line's name. Throws a WrongMove.
PlayedLine play_moves(const Line& start, std::span<const WrittenMove> moves,
                      std::size_t name_from = SIZE_MAX, Leniency leniency = {});

/// Returns the line that begins at a written position, which is empty for the game's start. The
/// error for a wrong one quotes it.
Line start_of_line(const AnyGame& game, std::string_view position);

/// Plays a line's moves from its position.
PlayedLine play_line(const AnyGame& game, const WrittenLine& written, Leniency leniency = {});

/// Reads words that are each a move from the same position, all in the same coordinates.
/// `is_other` says whether their file has the game's other coordinates, which decides if both are
/// legal. The first words that are legal in only one of them set it.
std::vector<AnyMove> alternative_moves(const Line& line, std::string_view words,
                                       std::optional<bool>& is_other);

/// Whether a pass is the only move.
bool must_pass(const Line& line);

}  // namespace ludolab
