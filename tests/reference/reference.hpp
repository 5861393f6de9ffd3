#pragma once

#include <array>
#include <exception>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace ludolab::composed {
struct Rules;
}

namespace ludolab::race {
struct Rules;
}

namespace ludolab::reference {

struct Cell {
  int x = 0;
  int y = 0;

  friend bool operator==(Cell, Cell) = default;
  Cell operator+(Cell other) const { return {x + other.x, y + other.y}; }

  [[nodiscard]] std::string name() const {
    return std::string(x / 26, 'a') + static_cast<char>('a' + x % 26) + std::to_string(y + 1);
  }
};

/// A move that goes nowhere is a pass, unless the game gives `detail` a meaning.
struct Move {
  Cell from;
  Cell to;
  int detail = 0;
  int weight = 1;  ///< in random play
};

/// A reference implementation of the rules, with plain arrays and loops, that shares no code with
/// the real one. The tests compare moves with it, and the benchmarks compare speed.
class Game {
 public:
  virtual ~Game() = default;

  /// Adds each legal move once to an empty list, in any order. The game must not be over.
  virtual void list_moves(std::vector<Move>& moves) = 0;
  virtual void play(const Move& move) = 0;

  [[nodiscard]] virtual std::string name(const Move& move) const {
    return move.from == move.to ? "pass" : move.from.name() + "-" + move.to.name();
  }

  /// Returns the parts of the position's text that decide the score, since the winners alone would
  /// hide most faults in scoring.
  [[nodiscard]] virtual std::vector<std::string> holdings() const { return {}; }

  /// Returns nothing while the game is not over.
  [[nodiscard]] const std::optional<std::vector<int>>& winners() const { return winners_; }

 protected:
  void end_with(std::vector<int> seats) { winners_ = std::move(seats); }
  /// The seats with the highest score share the win. If all are equal, it is a draw.
  void end_by_scores(const std::vector<int>& scores);

 private:
  std::optional<std::vector<int>> winners_;
};

inline constexpr int kEmpty = -1;
inline constexpr int kOffBoard = -2;

inline constexpr std::array<Cell, 4> kStraight = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
/// A tile's sides, from the north.
inline constexpr std::array<Cell, 4> kClockwise = {{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
inline constexpr std::array<Cell, 4> kDiagonal = {{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
inline constexpr std::array<Cell, 8> kEightWays = {
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

/// A square board with a number on each cell.
class Board {
 public:
  explicit Board(int size) : size_(size) { numbers_.fill(kEmpty); }

  [[nodiscard]] int at(Cell cell) const {
    const bool inside = cell.x >= 0 && cell.x < size_ && cell.y >= 0 && cell.y < size_;
    return inside ? numbers_[cell.y * 16 + cell.x] : kOffBoard;
  }

  void set(Cell cell, int number) { numbers_[cell.y * 16 + cell.x] = number; }
  void move(Cell from, Cell to) {
    std::swap(numbers_[from.y * 16 + from.x], numbers_[to.y * 16 + to.x]);
  }

 private:
  int size_;
  std::array<int, 256> numbers_{};
};

/// A game's options as text, by name.
using Options = std::map<std::string, std::string>;

/// A map or a tile set, line by line.
using Words = std::vector<std::vector<std::string>>;

/// Returns the lines below the header of the file that is packed in an option, or none if it has no
/// file.
Words words_of(const std::string& option, const std::string& format);

/// A piece has more chains of captures than the rule language's caps allow, so the rules do not say
/// which of them are legal.
struct TooManyChains : std::exception {};

/// Interprets a rule file of version 2. The rules must outlive the game, which may throw
/// TooManyChains.
std::unique_ptr<Game> any_composed(const composed::Rules& rules);
/// Builds a reference race from the same rules as the real one. The goal `closest` is not
/// supported.
std::unique_ptr<Game> any_race(const race::Rules& rules);
std::unique_ptr<Game> carcassonne_finale(const Options& options);
std::unique_ptr<Game> chelma(const Options& options);
std::unique_ptr<Game> halma(const Options& options);
std::unique_ptr<Game> high_voltage(const Options& options);
std::unique_ptr<Game> othello(const Options& options);
std::unique_ptr<Game> salta(const Options& options);
std::unique_ptr<Game> tab(const Options& options);

/// Builds the reference for a spec with every option. Returns null for a game that has none, and
/// for a map or a tile set that is not a packed file.
std::unique_ptr<Game> start(const std::string& full_spec);

}  // namespace ludolab::reference
