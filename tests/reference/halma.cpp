#include <algorithm>
#include <cstdlib>

#include "reference/reference.hpp"

namespace ludolab::reference {
namespace {

class Halma : public Game {
 public:
  explicit Halma(const Options& options)
      : players_(std::stoi(options.at("players"))),
        size_(std::stoi(options.at("size"))),
        limit_(std::stoi(options.at("limit"))),
        free_(options.at("jump") == "free"),
        short_(options.at("jump") == "short"),
        filled_(options.at("goal") == "filled"),
        closest_(options.at("goal") == "closest"),
        may_trap_(options.at("trapping") == "allowed"),
        board_(size_),
        pieces_(players_),
        homes_(players_),
        targets_(players_) {
    const Options shapes = {{"3", "21"},    {"6", "321"},    {"10", "4321"},
                            {"13", "4432"}, {"15", "54321"}, {"19", "55432"}};
    const int far = size_ - 1;
    tips_ = players_ == 2 ? std::vector<Cell>{{far, far}, {0, 0}}
                          : std::vector<Cell>{{far, far}, {far, 0}, {0, 0}, {0, far}};
    for (int seat = 0; seat < players_; ++seat) {
      int y = 0;
      for (const char length : shapes.at(options.at("pieces"))) {
        for (int x = 0; x < length - '0'; ++x) {
          const Cell goal{std::abs(tips_[seat].x - x), std::abs(tips_[seat].y - y)};
          targets_[seat].push_back(goal);
          homes_[seat].push_back({far - goal.x, far - goal.y});
          board_.set(homes_[seat].back(), seat);
        }
        ++y;
      }
    }
    pieces_ = homes_;
  }

  void list_moves(std::vector<Move>& moves) override {
    for (const Cell from : pieces_[mover()]) {
      for (const Cell to : reach(from)) {
        moves.push_back({from, to});
      }
    }
    std::erase_if(moves, [&](const Move& move) { return !may_trap_ && is_foul(move); });
    if (moves.empty()) {
      moves.emplace_back();
    }
  }

  void play(const Move& move) override {
    relocate(move.from, move.to);
    const std::optional<int> seat = winner();
    if (++plies_ == limit_ * players_ || seat) {
      end_with(seat ? std::vector<int>{*seat} : std::vector<int>());
    }
  }

 private:
  static int square(Cell a, Cell b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
  }
  static int steps(Cell a, Cell b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }
  static bool has(const std::vector<Cell>& cells, Cell cell) {
    return std::ranges::find(cells, cell) != cells.end();
  }

  [[nodiscard]] int mover() const { return plies_ % players_; }

  void relocate(Cell from, Cell to) {
    board_.move(from, to);
    std::ranges::replace(pieces_[mover()], from, to);
  }

  template <class Visit>
  void for_each_landing(Cell cell, Cell way, Visit visit) const {
    int distance = 1;
    for (cell = cell + way; board_.at(cell) == kEmpty; cell = cell + way, ++distance) {
      if (short_) {
        return;
      }
    }
    cell = cell + way;
    for (int behind = 1; board_.at(cell) == kEmpty && (free_ || behind <= distance);
         cell = cell + way, ++behind) {
      if (free_ || behind == distance) {
        visit(cell);
      }
    }
  }

  [[nodiscard]] bool can_move(Cell from) const {
    return std::ranges::any_of(kEightWays, [&](Cell way) {
      bool can = board_.at(from + way) == kEmpty;
      if (!can) {
        for_each_landing(from, way, [&](Cell /*landing*/) { can = true; });
      }
      return can;
    });
  }

  /// The result is valid until the next call.
  std::span<const Cell> reach(Cell from) {
    std::array<bool, 256> seen{};
    found_.clear();
    const auto add = [&](Cell cell) {
      if (!std::exchange(seen[cell.y * 16 + cell.x], true)) {
        found_.push_back(cell);
      }
    };
    const int owner = board_.at(from);
    board_.set(from, kEmpty);
    add(from);
    for (std::size_t done = 0; done != found_.size();) {
      const Cell cell = found_[done++];
      for (const Cell way : kEightWays) {
        for_each_landing(cell, way, add);
      }
    }
    board_.set(from, owner);
    for (const Cell way : kEightWays) {
      if (board_.at(from + way) == kEmpty) {
        add(from + way);
      }
    }
    return std::span(found_).subspan(1);
  }

  bool is_foul(const Move& move) {
    for (int seat = 0; seat < players_; ++seat) {
      for (const Cell cell : seat == mover() ? std::span<Cell>() : pieces_[seat]) {
        board_.move(move.from, move.to);
        const bool stuck = !can_move(cell);
        board_.move(move.to, move.from);
        if (stuck && can_move(cell) && !has(targets_[seat], cell)) {
          relocate(move.from, move.to);
          const bool wins = winner() == mover();
          relocate(move.to, move.from);
          return !wins;
        }
      }
    }
    return false;
  }

  std::optional<int> winner() {
    for (int later = 0; later < (filled_ ? players_ : 1); ++later) {
      const int seat = (mover() + later) % players_;
      const auto count = [&](const std::vector<Cell>& cells, int owner) {
        return std::ranges::count(cells, owner, [&](Cell cell) { return board_.at(cell); });
      };
      const auto arrived = count(targets_[seat], seat);
      if (arrived == std::ssize(targets_[seat]) || (closest_ && is_closest(seat)) ||
          (filled_ && arrived > 0 && count(targets_[seat], kEmpty) == 0 &&
           count(homes_[seat], seat) == 0)) {
        return seat;
      }
    }
    return std::nullopt;
  }

  bool is_closest(int seat) {
    const std::vector<Cell>& target = targets_[seat];
    bool reaches_a_gap = false;
    for (const Cell piece : pieces_[seat]) {
      if (std::ranges::none_of(target, [&](Cell goal) { return steps(piece, goal) <= 3; })) {
        return false;
      }
      for (const Cell to : reach(piece)) {
        const auto approaches = [&](Cell goal) {
          return board_.at(goal) == kEmpty && square(to, goal) < square(piece, goal);
        };
        if (square(to, tips_[seat]) < square(piece, tips_[seat]) ||
            (!has(target, piece) && std::ranges::any_of(target, approaches))) {
          return false;
        }
        reaches_a_gap = reaches_a_gap || has(target, to);
      }
    }
    std::vector<Cell> group = {pieces_[seat].front()};
    for (std::size_t index = 0; index < group.size(); ++index) {
      for (const Cell piece : pieces_[seat]) {
        if (steps(piece, group[index]) == 1 && !has(group, piece)) {
          group.push_back(piece);
        }
      }
    }
    return !reaches_a_gap || group.size() < pieces_[seat].size();
  }

  int players_;
  int size_;
  int limit_;
  bool free_;
  bool short_;
  bool filled_;
  bool closest_;
  bool may_trap_;
  Board board_;  ///< holds each piece's seat
  std::vector<std::vector<Cell>> pieces_;
  std::vector<std::vector<Cell>> homes_;
  std::vector<std::vector<Cell>> targets_;
  std::vector<Cell> tips_;
  std::vector<Cell> found_;
  int plies_ = 0;
};

}  // namespace

std::unique_ptr<Game> halma(const Options& options) { return std::make_unique<Halma>(options); }

}  // namespace ludolab::reference
