#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ludolab/core/board/grid.hpp"
#include "ludolab/core/game.hpp"
#include "ludolab/core/picture.hpp"

namespace ludolab::race {

inline constexpr int kMaxCells = 256;

// A race game as plain data. The move generator is compiled for a board's width, never for a game.

inline constexpr int kMaxPieces = 96;
inline constexpr int kMostMoves = 1'000'000;

enum class Jump {
  kShort,      ///< over an adjacent piece, to the cell right behind it
  kSymmetric,  ///< over the first piece in a line, to as far behind it
  kFree,       ///< over the first piece in a line, to any empty cell that follows
  kLong,       ///< short over any piece, and over some to any empty cell that follows
};

/// Whose pieces can be jumped or, with `Jump::kLong`, whose allow the long landing.
enum class Over { kAny, kOwn, kEnemy, kOpposite };

/// How one kind of piece moves.
struct Movement {
  std::vector<Point> steps;
  std::vector<Point> jump_directions;  ///< each towards a neighbouring cell
  Jump jump = Jump::kShort;
  Over over = Over::kAny;
  bool chains = true;
  bool compulsory = false;  ///< a seat that can make such a jump must make one

  [[nodiscard]] bool jumps() const { return !jump_directions.empty(); }
  [[nodiscard]] bool jumps_any_piece() const { return over == Over::kAny || jump == Jump::kLong; }

  friend bool operator==(const Movement&, const Movement&) = default;
};

/// Pieces that are alike in every way. A seat may own several armies.
struct Army {
  Seat seat = 0;
  char letter = 'A';
  int movement = 0;  ///< an index into the rules' movements
  std::vector<Point> start;
  std::vector<Point> target;
  Point tip;          ///< the far end of the target
  std::string label;  ///< shown in diagrams instead of the letter, if set
  int in_hand = 0;    ///< pieces that are dropped, in turns, before anything moves
  std::vector<Point> drop_cells;
  std::string kind = "man";
  std::optional<Colour> colour;  ///< overrides the seat's colour

  [[nodiscard]] int size() const { return static_cast<int>(start.size()) + in_hand; }
  [[nodiscard]] const std::vector<Point>& camp() const { return in_hand > 0 ? drop_cells : start; }
};

enum class Goal { kAll, kFilled, kClosest };

// The names in options and rule files. `Jump::kLong` is written as a short jump with `long_over`.
inline constexpr std::array<std::string_view, 3> kJumpNames = {"short", "symmetric", "free"};
inline constexpr std::array<std::string_view, 4> kOverNames = {"any", "own", "enemy", "opposite"};
inline constexpr std::array<std::string_view, 3> kGoalNames = {"all", "filled", "closest"};

struct Rules {
  Grid grid;
  int seats = 2;
  std::vector<Movement> movements;
  std::vector<Army> armies;     ///< in the order of their seats
  std::string legend;           ///< explains the diagram, if the armies' letters don't
  std::vector<Colour> colours;  ///< by seat; if empty, the first colours of the enum

  bool trapping_allowed = true;  ///< leaving an enemy piece without a move
  bool blocking_allowed = true;  ///< leaving the next seat without a move

  Goal goal = Goal::kAll;
  std::optional<int> arrivals_to_win;  ///< set if not all the pieces must arrive
  int limit = 0;                       ///< moves for each seat, after any drops
  std::optional<int> deadline;         ///< the move from which a piece at home loses
  /// If set, the moves that two seats still need decide close finishes and the limit, as in Salta.
  /// Seat 1 is credited with this many, or seat 0 if it is negative.
  std::optional<int> handicap;

  [[nodiscard]] Colour colour_of(Seat seat) const {
    return colours.empty() ? static_cast<Colour>(seat) : colours[seat];
  }
  [[nodiscard]] bool has_drops() const { return std::ranges::any_of(armies, &Army::in_hand); }
  [[nodiscard]] int pieces_of(Seat seat) const;
  [[nodiscard]] std::vector<const Army*> first_of_each_kind() const;
  /// Whether no earlier army of the same seat has this army's movement.
  [[nodiscard]] bool is_first_with_its_movement(int army) const;
  /// Returns the movement's index, and adds the movement if it is new.
  int index_for(const Movement& movement);
};

/// Returns, by cell, whether a piece from one of `starts` could ever get there, given pieces to
/// jump over.
std::vector<bool> reachable_cells(const Grid& grid, const Movement& movement,
                                  std::vector<Point> starts);

}  // namespace ludolab::race
