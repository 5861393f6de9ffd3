#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

/// The rules once more, with plain arrays and loops, and sharing no code with the real ones.
namespace ludolab::reference {

class Game {
 public:
  virtual ~Game() = default;

  /// As text, in any order, each once. None when the game is over.
  [[nodiscard]] virtual std::vector<std::string> moves() const = 0;
  virtual void play(const std::string& move) = 0;
  /// Nothing while the game goes on.
  [[nodiscard]] virtual std::optional<std::vector<int>> winners() const = 0;
};

struct Cell {
  int x = 0;
  int y = 0;

  friend auto operator<=>(Cell, Cell) = default;
  Cell operator+(Cell other) const { return {x + other.x, y + other.y}; }

  [[nodiscard]] std::string name() const {
    return std::string(x / 26, 'a') + static_cast<char>('a' + x % 26) + std::to_string(y + 1);
  }

  static Cell named(const std::string& name) {
    const std::size_t letters = name.find_first_of("123456789");
    return {name[letters - 1] - 'a' + (letters == 2 ? 26 : 0), std::stoi(name.substr(letters)) - 1};
  }
};

inline const std::vector<Cell> kEightWays = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                             {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

struct TabOptions {
  int columns;
  int rows;
  bool reenter;
  bool pool;
  std::string invade;
};

struct HalmaOptions {
  int players;
  int size;
  int pieces;
  std::string jump;
  std::string goal;
  std::string trapping;
  int limit;
};

std::unique_ptr<Game> othello();
std::unique_ptr<Game> tab(const TabOptions& options);
std::unique_ptr<Game> halma(const HalmaOptions& options);

}  // namespace ludolab::reference
