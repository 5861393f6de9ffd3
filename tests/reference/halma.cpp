#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <set>
#include <utility>

#include "reference/reference.hpp"

namespace ludolab::reference {
namespace {

constexpr int kEmpty = -1;
constexpr int kOffBoard = -2;

class Board {
 public:
  Board(int size, std::string jump) : size_(size), jump_(std::move(jump)) { owners_.fill(kEmpty); }

  [[nodiscard]] int at(Cell cell) const {
    const bool inside = cell.x >= 0 && cell.x < size_ && cell.y >= 0 && cell.y < size_;
    return inside ? owners_[cell.y * size_ + cell.x] : kOffBoard;
  }

  void set(Cell cell, int owner) { owners_[cell.y * size_ + cell.x] = owner; }

  [[nodiscard]] std::vector<Cell> pieces(int seat) const {
    std::vector<Cell> cells;
    for (int index = 0; index < size_ * size_; ++index) {
      if (owners_[index] == seat) {
        cells.push_back({index % size_, index / size_});
      }
    }
    return cells;
  }

  [[nodiscard]] Board after(Cell from, Cell to) const {
    Board next = *this;
    next.set(from, kEmpty);
    next.set(to, at(from));
    return next;
  }

  [[nodiscard]] bool can_move(Cell from) const {
    return std::ranges::any_of(kEightWays, [&](Cell way) {
      return at(from + way) == kEmpty || !landings(from, way).empty();
    });
  }

  [[nodiscard]] std::set<Cell> reach(Cell from) const {
    Board lifted = *this;
    lifted.set(from, kEmpty);
    std::set<Cell> cells = {from};
    lifted.chain(from, cells);
    cells.erase(from);
    for (const Cell way : kEightWays) {
      if (at(from + way) == kEmpty) {
        cells.insert(from + way);
      }
    }
    return cells;
  }

 private:
  [[nodiscard]] std::vector<Cell> landings(Cell cell, Cell way) const {
    int distance = 1;
    for (cell = cell + way; at(cell) == kEmpty; cell = cell + way) {
      ++distance;
    }
    std::vector<Cell> cells;
    int behind = 1;
    for (cell = cell + way; at(cell) == kEmpty; cell = cell + way, ++behind) {
      if (jump_ == "free" || (behind == distance && (jump_ == "symmetric" || distance == 1))) {
        cells.push_back(cell);
      }
    }
    return cells;
  }

  void chain(Cell from, std::set<Cell>& seen) const {
    for (const Cell way : kEightWays) {
      for (const Cell cell : landings(from, way)) {
        if (seen.insert(cell).second) {
          chain(cell, seen);
        }
      }
    }
  }

  int size_;
  std::string jump_;
  std::array<int, 256> owners_{};
};

class Halma : public Game {
 public:
  explicit Halma(HalmaOptions options)
      : rules_(std::move(options)), board_(rules_.size, rules_.jump) {
    const std::map<int, std::string> shapes = {{3, "21"},    {6, "321"},    {10, "4321"},
                                               {13, "4432"}, {15, "54321"}, {19, "55432"}};
    const int far = rules_.size - 1;
    tips_ = rules_.players == 2 ? std::vector<Cell>{{far, far}, {0, 0}}
                                : std::vector<Cell>{{far, far}, {far, 0}, {0, 0}, {0, far}};
    for (const Cell tip : tips_) {
      const int seat = static_cast<int>(homes_.size());
      auto& home = homes_.emplace_back();
      auto& target = targets_.emplace_back();
      int y = 0;
      for (const char length : shapes.at(rules_.pieces)) {
        for (int x = 0; x < length - '0'; ++x) {
          const Cell goal{std::abs(tip.x - x), std::abs(tip.y - y)};
          target.insert(goal);
          home.insert({far - goal.x, far - goal.y});
          board_.set({far - goal.x, far - goal.y}, seat);
        }
        ++y;
      }
    }
  }

  [[nodiscard]] std::vector<std::string> moves() const override {
    if (winners()) {
      return {};
    }
    std::vector<std::string> names;
    for (const Cell from : board_.pieces(mover())) {
      for (const Cell to : board_.reach(from)) {
        const Board next = board_.after(from, to);
        if (rules_.trapping == "allowed" || !traps(next) || winner(next) == mover()) {
          names.push_back(from.name() + "-" + to.name());
        }
      }
    }
    return names.empty() ? std::vector<std::string>{"pass"} : names;
  }

  void play(const std::string& move) override {
    if (move != "pass") {
      board_ = board_.after(Cell::named(move), Cell::named(move.substr(move.find('-') + 1)));
    }
    winner_ = winner(board_);
    ++plies_;
  }

  [[nodiscard]] std::optional<std::vector<int>> winners() const override {
    if (winner_) {
      return std::vector<int>{*winner_};
    }
    return plies_ == rules_.limit * rules_.players ? std::optional(std::vector<int>())
                                                   : std::nullopt;
  }

 private:
  static int square(Cell a, Cell b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
  }
  static int steps(Cell a, Cell b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

  [[nodiscard]] int mover() const { return plies_ % rules_.players; }

  [[nodiscard]] bool traps(const Board& next) const {
    for (int seat = 0; seat < rules_.players; ++seat) {
      for (const Cell cell : seat == mover() ? std::vector<Cell>() : board_.pieces(seat)) {
        if (!next.can_move(cell) && board_.can_move(cell) && !targets_[seat].contains(cell)) {
          return true;
        }
      }
    }
    return false;
  }

  [[nodiscard]] std::optional<int> winner(const Board& board) const {
    for (int later = 0; later < (rules_.goal == "filled" ? rules_.players : 1); ++later) {
      const int seat = (mover() + later) % rules_.players;
      const auto count = [&](const std::set<Cell>& cells, int owner) {
        return std::ranges::count(cells, owner, [&](Cell cell) { return board.at(cell); });
      };
      const bool filled = count(targets_[seat], kEmpty) == 0 && count(targets_[seat], seat) > 0 &&
                          count(homes_[seat], seat) == 0;
      if (count(targets_[seat], seat) == rules_.pieces || (rules_.goal == "filled" && filled) ||
          (rules_.goal == "closest" && is_closest(board, seat))) {
        return seat;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] bool is_closest(const Board& board, int seat) const {
    const std::set<Cell>& target = targets_[seat];
    const std::vector<Cell> pieces = board.pieces(seat);
    bool reaches_a_gap = false;
    for (const Cell piece : pieces) {
      if (std::ranges::none_of(target, [&](Cell goal) { return steps(piece, goal) <= 3; })) {
        return false;
      }
      for (const Cell to : board.reach(piece)) {
        const auto approaches = [&](Cell goal) {
          return board.at(goal) == kEmpty && square(to, goal) < square(piece, goal);
        };
        if (square(to, tips_[seat]) < square(piece, tips_[seat]) ||
            (!target.contains(piece) && std::ranges::any_of(target, approaches))) {
          return false;
        }
        reaches_a_gap = reaches_a_gap || target.contains(to);
      }
    }
    std::vector<Cell> group = {pieces.front()};
    for (std::size_t index = 0; index < group.size(); ++index) {
      for (const Cell piece : pieces) {
        if (steps(piece, group[index]) == 1 && std::ranges::count(group, piece) == 0) {
          group.push_back(piece);
        }
      }
    }
    return !reaches_a_gap || group.size() < pieces.size();
  }

  HalmaOptions rules_;
  Board board_;
  std::vector<Cell> tips_;
  std::vector<std::set<Cell>> homes_;
  std::vector<std::set<Cell>> targets_;
  std::optional<int> winner_;
  int plies_ = 0;
};

}  // namespace

std::unique_ptr<Game> halma(const HalmaOptions& options) {
  return std::make_unique<Halma>(options);
}

}  // namespace ludolab::reference
